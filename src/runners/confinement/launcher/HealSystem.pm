package HealSystem;

# Linux's system calls by name, and the log that heal reads.
use strict;
use warnings;
use Exporter qw(import);

our @EXPORT_OK = qw(architecture call must number_of open_log open_path record slurp);

my $O_PATH    = 0x200000;
my $O_CLOEXEC = 0x80000;
my $AT_CWD    = -100;

# By the machine field of an ELF header: x86-64 and arm64. The second lacks the calls that have an `at` form.
my %COLUMNS = ( 62 => 0, 183 => 1 );
my %NUMBERS = (
    access                  => [21],
    chmod                   => [90],
    chown                   => [92],
    clone                   => [ 56,  220 ],
    close                   => [ 3,   57 ],
    connect                 => [ 42,  203 ],
    bind                    => [ 49,  200 ],
    exit_group              => [ 231, 94 ],
    faccessat               => [ 269, 48 ],
    faccessat2              => [ 439, 439 ],
    fchmod                  => [ 91,  52 ],
    fchmodat                => [ 268, 53 ],
    fchmodat2               => [ 452, 452 ],
    fchown                  => [ 93,  55 ],
    fchownat                => [ 260, 54 ],
    fremovexattr            => [ 199, 16 ],
    fsetxattr               => [ 190, 7 ],
    futimesat               => [261],
    getxattr                => [ 191, 8 ],
    io_uring_setup          => [ 425, 425 ],
    ioctl                   => [ 16,  29 ],
    kill                    => [ 62,  129 ],
    landlock_add_rule       => [ 445, 445 ],
    landlock_create_ruleset => [ 444, 444 ],
    landlock_restrict_self  => [ 446, 446 ],
    lchown                  => [94],
    lremovexattr            => [ 198, 15 ],
    lsetxattr               => [ 189, 6 ],
    lstat                   => [6],
    mount                   => [ 165, 40 ],
    mount_setattr           => [ 442, 442 ],
    newfstatat              => [ 262, 79 ],
    open                    => [2],
    openat                  => [ 257, 56 ],
    openat2                 => [ 437, 437 ],
    pidfd_open              => [ 434, 434 ],
    prctl                   => [ 157, 167 ],
    removexattr             => [ 197, 14 ],
    seccomp                 => [ 317, 277 ],
    sendmmsg                => [ 307, 269 ],
    sendmsg                 => [ 46,  211 ],
    sendto                  => [ 44,  206 ],
    setxattr                => [ 188, 5 ],
    socket                  => [ 41,  198 ],
    stat                    => [4],
    statx                   => [ 332, 291 ],
    truncate                => [ 76,  45 ],
    unshare                 => [ 272, 97 ],
    utime                   => [132],
    utimensat               => [ 280, 88 ],
    utimes                  => [235],
);

my ( $log, $machine );

# Empty for a file that cannot be read.
sub slurp {
    my ( $file, $most ) = @_;
    open my $handle, '<:raw', $file or return q{};
    read $handle, my ($bytes), $most // 65_536;
    close $handle;
    return $bytes // q{};
}

sub architecture {
    $machine //= unpack 'x18 v', slurp( '/proc/self/exe', 20 );
    exists $COLUMNS{$machine} or die "this processor is neither x86-64 nor arm64\n";
    return $machine;
}

sub number_of {
    my ($name) = @_;
    return $NUMBERS{$name}[ $COLUMNS{ architecture() } ];
}

# A string is passed as a pointer to its bytes, and a number as itself.
sub call {
    my ( $name, @values ) = @_;
    return syscall number_of($name), @values, (0) x ( 6 - @values );
}

sub must {
    my ( $name, @values ) = @_;
    my $result = call( $name, @values );
    die "$name: $!\n" if $result < 0;
    return $result;
}

# A descriptor that names the file whatever is mounted over its path later, or -1.
sub open_path {
    my ($file) = @_;
    return call( 'openat', $AT_CWD, "$file", $O_PATH | $O_CLOEXEC );
}

sub open_log {
    my ($file) = @_;
    open $log, '>>', $file or die "cannot write $file: $!\n";    ## no critic (RequireBriefOpen)
    return;
}

# Each line is written once.
sub record {
    my ( $kind, $text ) = @_;
    CORE::state %written;
    my $line = "$kind " . ( $text =~ s/\s+\z//r =~ tr/\n/ /r );
    syswrite $log, "$line\n" if !$written{$line}++;
    return;
}

1;
