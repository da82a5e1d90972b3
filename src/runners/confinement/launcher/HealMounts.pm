package HealMounts;

# A user namespace and a mount namespace, in which the program keeps the user's own ids.
use strict;
use warnings;
use HealSystem qw(call must open_path slurp);

my ( $NEW_MOUNTS, $NEW_USER,     $NEW_NETWORK ) = ( 0x20000, 0x10000000, 0x40000000 );
my ( $BIND,       $RECURSIVE,    $PRIVATE )     = ( 0x1000,  0x4000,     0x40000 );
my ( $AT_CWD,     $AT_RECURSIVE, $READ_ONLY )   = ( -100,    0x8000,     1 );
my ( $DROP_FROM_BOUNDS, $CAP_SYS_ADMIN ) = ( 24, 21 );

# Which of a step's values are sources. They are opened before any mount can hide them.
my %SOURCES = ( overlay => [ 2, 3, 4 ], layer => [ 1, 2, 3 ], stack => [ 2, 3 ], bind => [2], show => [2] );

# Each gives whether the place is now a mount that may be written.
my %MOUNT = (
    overlay => sub { my ( $place, @layers ) = @_; return overlay( $place, @layers ) || die "overlay on $place: $!\n" },

    # Without it, the place stays read-only, or keeps the layer that it has.
    layer => \&overlay,
    stack => sub { my ( $place, @layers ) = @_; return overlay( $place, descriptor_of($place), @layers ) },
    bind  => sub { my ( $place, $source ) = @_; return must( 'mount', $source, $place, 0, $BIND ) == 0 },
    show  => \&show,
);

sub enter {
    my ($steps) = @_;
    enter_namespaces();
    must( 'mount', 0, q{/}, 0, $RECURSIVE | $PRIVATE );
    my @mounts = map { [ $_->[0], $_->[1], sources_of($_) ] } grep { $MOUNT{ $_->[0] } } @{$steps};
    my @writable;
    for (@mounts) {
        my ( $name, $place, @sources ) = @{$_};
        push @writable, $place if $MOUNT{$name}->( $place, @sources );
    }
    seal(@writable) if grep { $_->[0] eq 'seal' } @{$steps};
    return;
}

sub sources_of {
    my ($step) = @_;
    return map { descriptor_of( $step->[$_] ) } @{ $SOURCES{ $step->[0] } };
}

# Unlike a path, it has no comma or colon to upset a mount's options.
sub descriptor_of {
    my ($file) = @_;
    return '/proc/self/fd/' . open_path($file);
}

# `volatile` spares a sync of the whole disk when the program ends.
sub overlay {
    my ( $place, $lower, $upper, $work ) = @_;
    my $options = "lowerdir=$lower,upperdir=$upper,workdir=$work,userxattr,volatile";
    return call( 'mount', 'heal', $place, 'overlay', 0, $options ) == 0;
}

# Puts the real file back, read-only: a socket, to which an overlay connects nobody, or one too large to copy.
sub show {
    my ( $place, $source ) = @_;
    call( 'mount', $source, $place, 0, $BIND );
    return 0;
}

# Everything else becomes read-only. A program's own sandbox, such as a browser's, has to write its maps in /proc.
sub seal {
    my @writable = @_;
    push @writable, '/dev/shm' if call( 'mount', 'heal', '/dev/shm', 'tmpfs' ) == 0;
    push @writable, '/proc' if call( 'mount', '/proc/sys', '/proc/sys', 0, $BIND | $RECURSIVE ) == 0;
    must( 'mount_setattr', $AT_CWD, q{/}, $AT_RECURSIVE, pack( 'Q4', $READ_ONLY, 0, 0, 0 ), 32 );
    call( 'mount_setattr', $AT_CWD, $_, 0, pack( 'Q4', 0, $READ_ONLY, 0, 0 ), 32 ) for @writable;
    return;
}

# Only a process that stays outside can map more than one id, which root needs to go on using other users' files.
sub enter_namespaces {
    my ( $pid,  $uid,   $gid ) = ( $$, $>, $) + 0 );
    my ( $wait, $ready, $mapper );
    if ( $uid == 0 ) {
        pipe $wait, $ready or die "pipe: $!\n";
        $mapper = fork // die "fork: $!\n";
        if ( !$mapper ) {
            close $ready;
            readline $wait;
            write_to( "/proc/$pid/$_", slurp("/proc/self/$_") =~ s/^ *(\d+) +\d+/$1 $1/gmr ) for qw(uid_map gid_map);
            exit;
        }
    }
    call( 'unshare', $NEW_USER | $NEW_MOUNTS ) == 0 or die "user namespaces are refused: $!\n";
    if ($mapper) {
        close $ready;
        waitpid $mapper, 0;
    }
    map_own_id( 'uid_map', $uid );
    map_own_id( 'gid_map', $gid );
    return;
}

sub map_own_id {
    my ( $map, $id ) = @_;
    return if slurp("/proc/self/$map") ne q{};
    write_to( '/proc/self/setgroups', 'deny' );
    write_to( "/proc/self/$map",      "$id $id 1" ) or die "user namespaces are refused: $!\n";
    return;
}

sub write_to {
    my ( $file, $text ) = @_;
    open my $handle, '>', $file or return 0;
    my $written = syswrite $handle, $text;
    close $handle;
    return $written;
}

# A network of its own, with nothing but loopback.
sub leave_network {
    my ( $inet, $datagram, $set_flags, $up ) = ( 2, 2, 0x8914, 1 );
    must( 'unshare', $NEW_NETWORK );
    my $socket = must( 'socket', $inet, $datagram );
    must( 'ioctl', $socket, $set_flags, pack 'Z16 S x22', 'lo', $up );
    call( 'close', $socket );
    return;
}

# Others lose every capability at exec. Root would keep the one that undoes these mounts.
sub give_up_mounting {
    must( 'prctl', $DROP_FROM_BOUNDS, $CAP_SYS_ADMIN );
    return;
}

1;
