package HealRules;

# What the supervisor answers. A rule gets the caller's id and the call's values, and gives an errno, or 0 to let it pass.
use strict;
use warnings;
use HealSystem qw(call number_of open_path record slurp);

my ( $NO_SUCH_FILE, $WRITE_ONLY )            = ( 2, 1 );
my ( $NOT_PERMITTED, $DENIED, $UNREACHABLE ) = ( 1, 13, 101 );
my ( $UNIX, $INET, $INET6 )                  = ( 1, 2, 10 );
my ( $AT_CWD, $AT_NO_FOLLOW )                = ( -100, 0x100 );
my $DNS_PORT = 53;

# Programs look for these in passing, so a refusal explains no failure.
my $DESKTOP = qr{dbus|/bus\z|X11|ICE-unix|wayland|pulse};

# Landlock leaves a file's mode, owner, times and attributes open. Where each call has its folder, path and flags.
my %METADATA = (
    ( map { $_ => { path   => 0 } } qw(chmod chown removexattr setxattr truncate utime utimes) ),
    ( map { $_ => { path   => 0, link => 1 } } qw(lchown lremovexattr lsetxattr) ),
    ( map { $_ => { folder => 0 } } qw(fchmod fchown fremovexattr fsetxattr) ),
    ( map { $_ => { folder => 0, path => 1 } } qw(fchmodat futimesat) ),
    ( map { $_ => { folder => 0, path => 1, flags => 3 } } qw(fchmodat2 utimensat) ),
    fchownat => { folder => 0, path => 1, flags => 4 },
);

# The calls that open a file, and those that only ask about one. openat2 has its flags elsewhere, and counts as a read.
my %OPENING = (
    open    => { path   => 0, mode => 1 },
    openat  => { folder => 0, path => 1, mode => 2 },
    openat2 => { folder => 0, path => 1 },
);
my %ASKING = (
    ( map { $_ => { path   => 0, asks => 1 } } qw(access lstat stat) ),
    ( map { $_ => { folder => 0, path => 1, asks => 1 } } qw(faccessat faccessat2 newfstatat statx) ),
);

sub rules_for {
    my ($plan) = @_;
    my %rules = (
        connect  => sub { my ( $pid, $socket, @at ) = @_; return judge_address( $plan, $pid, @at[ 0, 1 ], $socket ) },
        sendto   => sub { my ( $pid, @values ) = @_; return judge_address( $plan, $pid, @values[ 4, 5 ] ) },
        sendmsg  => sub { my ( $pid, undef, $at ) = @_; return judge_messages( $plan, $pid, $at, 1 ) },
        sendmmsg => sub { my ( $pid, undef, @at ) = @_; return judge_messages( $plan, $pid, @at[ 0, 1 ] ) },
        bind     => \&note_port,
        kill     => \&judge_signal,
    );
    for my $name ( grep { $plan->{landlock} && defined number_of($_) } keys %METADATA ) {
        $rules{$name} = sub { my @call = @_; return judge_metadata( $plan, $METADATA{$name}, @call ) };
    }
    my %reading = ( $plan->{watch} ? %OPENING : (), $plan->{hide} ? %ASKING : () );
    my %hidden  = map { $_ => 1 } @{ $plan->{hide} // [] };
    my $known   = $plan->{watch} && qr/$plan->{watch}[0]/;
    for my $name ( grep { defined number_of($_) } keys %reading ) {
        $rules{$name} = sub { my @call = @_; return judge_read( $known, \%hidden, $reading{$name}, @call ) };
    }
    return \%rules;
}

sub memory_of {
    my ( $pid, $at, $length ) = @_;
    open my $memory, '<:unix', "/proc/$pid/mem" or return q{};
    sysseek $memory, $at, 0;
    sysread $memory, my ($bytes), $length;
    close $memory;
    return $bytes // q{};
}

sub signed {
    my ($value) = @_;
    return unpack 'l', pack 'L', $value & 0xffffffff;
}

sub refuse {
    my ( $what, $error ) = @_;
    record( 'refused', $what );
    return $error;
}

sub judge_messages {
    my ( $plan, $pid, $at, $count ) = @_;
    my $size = 64;
    for my $header ( unpack "(a$size)*", memory_of( $pid, $at, $size * ( $count & 0x7ff ) ) ) {
        my ( $name, $length ) = unpack 'Q L', $header;
        my $error = $name && $length && judge_address( $plan, $pid, $name, $length );
        return $error if $error;
    }
    return 0;
}

sub judge_address {
    my ( $plan, $pid, $at, $length, $connecting ) = @_;
    my $address = memory_of( $pid, $at, $length & 0xff );
    return $plan->{online} ? 0 : $UNREACHABLE if length $address < 2;
    my ( $family, $rest ) = unpack 'S a*', $address;
    return judge_socket( $plan, $pid, $rest ) if $family == $UNIX;
    my ( $host, $port ) = host_in($address) or return 0;
    my $is_loopback = $host =~ /\A(?:127[.]|0[.]0[.]0[.]0\z|(?:0:){7}[01]\z)/;
    my $is_open =
      $is_loopback ? !grep { $_ == $port } @{ $plan->{closed} } : grep { $_ eq $host } @{ $plan->{host} };

    if ( !$is_open && !$plan->{online} ) {
        return asks_for_route( $pid, $connecting, $port ) ? $UNREACHABLE : refuse( "$host:$port", $UNREACHABLE );
    }
    record( $is_loopback ? 'connected' : 'reached', $is_loopback ? $port : "$host:$port" );
    return 0;
}

# Browsers and resolvers connect a UDP socket only to learn whether there is a route. That explains no failure.
sub asks_for_route {
    my ( $pid, $socket, $port ) = @_;
    return 0 if !defined $socket || $port == $DNS_PORT;
    my $protocol = "\0" x 16;
    syscall number_of('getxattr'), "/proc/$pid/fd/$socket", my $name = 'system.sockprotoname', $protocol, 16;
    return $protocol =~ /\AUDP/;
}

# An IPv6 address is written with all eight of its groups.
sub host_in {
    my ($address) = @_;
    my ( $family, $port, $four, $six ) = unpack 'S n a4 a16', $address . "\0" x 24;
    return if $family != $INET && $family != $INET6;
    $four = $1 if $family == $INET6 && ( $four = $six ) =~ /\A\0{10}\xff\xff(.{4})/s;
    my $host = length $four == 4 ? join q{.}, unpack 'C4', $four : join q{:}, map { sprintf '%x', $_ } unpack 'n8',
      $six;
    return ( $host, $port );
}

# Through Docker's socket, the desktop's bus or an SSH agent, a program could do anything that the user can.
sub judge_socket {
    my ( $plan, $pid, $name ) = @_;
    return $name =~ /$DESKTOP|containerd/ ? $DENIED : 0 if $name =~ /\A\0/;
    my $place        = place_of( $pid, $AT_CWD, unpack 'Z*', $name ) // return 0;
    my $is_reachable = grep { $place =~ /$_/ } @{ $plan->{reachable} };
    record( 'connected', $place ) if $is_reachable;
    return 0                      if $is_reachable || is_writable( $plan, $place );
    return $place =~ $DESKTOP ? $DENIED : refuse( $place, $DENIED );
}

sub note_port {
    my ( $pid, undef, $at, $length ) = @_;
    my ( undef, $port ) = host_in( memory_of( $pid, $at, $length & 0xff ) );
    record( 'bound', $port ) if $port;
    return 0;
}

# A program may signal only what it has started.
sub judge_signal {
    my ( undef, $target, $signal ) = @_;
    my $pid = signed($target);
    return 0 if $pid == 0 || signed($signal) == 0 || ( $pid != -1 && !-e '/proc/' . abs $pid );
    my $ancestor = abs $pid;
    while ( $ancestor > 1 && $ancestor != $$ ) {
        ($ancestor) = slurp("/proc/$ancestor/stat") =~ /.*[)] \S (\d+)/s or return 0;
    }
    return $ancestor == $$ && $pid != $$ ? 0 : refuse( "process $pid", $NOT_PERMITTED );
}

sub judge_metadata {
    my ( $plan, $shape, $pid, @values ) = @_;
    my ( $folder, $at, $flags ) = map { defined $shape->{$_} ? $values[ $shape->{$_} ] : undef } qw(folder path flags);
    my $name    = $at ? unpack 'Z*', memory_of( $pid, $at, 4096 ) : q{};
    my $is_link = $name ne q{} && ( $shape->{link} || ( $flags // 0 ) & $AT_NO_FOLLOW );
    my $place   = place_of( $pid, signed( $folder // $AT_CWD & 0xffffffff ), $name, $is_link ) // return 0;
    return $place !~ m{\A/} || is_writable( $plan, $place ) ? 0 : refuse( $place, $DENIED );
}

# Notes each file that is read, but for the known ones. A hidden file is not there.
sub judge_read {
    my ( $known, $hidden, $shape, $pid, @values ) = @_;
    my ( $folder, $at, $mode ) = map { defined $shape->{$_} ? $values[ $shape->{$_} ] : undef } qw(folder path mode);
    return 0 if ( $mode // 0 ) & $WRITE_ONLY;
    my $name = unpack 'Z*', memory_of( $pid, $at, 4096 );
    return 0 if $name eq q{};
    my $place = place_of( $pid, signed( $folder // $AT_CWD & 0xffffffff ), $name ) // return 0;
    return $NO_SUCH_FILE     if $hidden->{$place};
    record( 'read', $place ) if !$shape->{asks} && $place =~ m{\A/} && $place !~ $known && !-d $place;
    return 0;
}

# The real path of what the caller names. Undefined if there is no such file.
sub place_of {
    my ( $pid, $folder, $name, $is_link ) = @_;
    my $start = $folder == $AT_CWD ? "/proc/$pid/cwd" : "/proc/$pid/fd/$folder";
    my $file  = $name =~ m{\A/}    ? $name =~ s{\A/proc/self/}{/proc/$pid/}r : $name eq q{} ? $start : "$start/$name";

    # A link lies where its folder does.
    my $descriptor = open_path( $is_link && -l $file ? $file =~ s{[^/]+\z}{}r : $file );
    return if $descriptor < 0;
    my $place = readlink "/proc/self/fd/$descriptor";
    call( 'close', $descriptor );
    return $place;
}

sub is_writable {
    my ( $plan, $place ) = @_;
    return scalar grep { index( "$place/", "$_/" ) == 0 } @{ $plan->{writable} };
}

1;
