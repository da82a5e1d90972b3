#!/usr/bin/perl
# Confines itself as its arguments say, and runs a program: `heal_confine.pl LOG [STEP VALUE...]... -- PROGRAM ARG...`.
# It is Perl because Node cannot make these system calls, and every Debian and Ubuntu has perl-base.
use strict;
use warnings;

use HealLandlock;
use HealMounts;
use HealSupervisor;
use HealSystem qw(open_log record);

my $FAILED = 125;

# How many values each step takes.
my %ARITY = (
    cwd       => 1,
    overlay   => 4,
    layer     => 3,
    stack     => 3,
    bind      => 2,
    show      => 2,
    seal      => 0,
    landlock  => 0,
    writable  => 1,
    supervise => 0,
    online    => 0,
    host      => 1,
    closed    => 1,
    reachable => 1,
    watch     => 1,
    hide      => 1,
);

sub read_steps {
    my ($words) = @_;
    my @steps;
    while ( ( my $name = shift @{$words} ) ne '--' ) {
        push @steps, [ $name, splice @{$words}, 0, $ARITY{$name} // die "unknown step $name\n" ];
    }
    return @steps;
}

sub confine {
    my @steps = @_;
    my %plan;
    push @{ $plan{ $_->[0] } }, $_->[1] for @steps;
    my $has_mounts = $plan{bind} || $plan{overlay};
    HealMounts::enter( \@steps ) if $has_mounts;
    chdir $plan{cwd}[0] or die "cannot enter $plan{cwd}[0]: $!\n";
    if ( $plan{supervise} && !HealSupervisor::start( \%plan ) ) {
        die "seccomp takes no supervisor: $!\n" if !$has_mounts;

        # WSL, or another heal, has the one supervisor that a process may have.
        HealMounts::leave_network() if !$plan{online};
        record( 'unwatched', 'reads' );
    }
    HealMounts::give_up_mounting()            if $has_mounts;
    HealLandlock::restrict( $plan{writable} ) if $plan{landlock};
    return;
}

open_log( shift @ARGV );
if ( !eval { confine( read_steps( \@ARGV ) ); 1 } ) {
    record( 'failed', $@ );
    exit $FAILED;
}
delete $ENV{PERL_BADLANG};
{
    local $SIG{__WARN__} = sub { };
    exec { $ARGV[0] } @ARGV or record( $! == 2 ? 'missing' : 'failed', "$ARGV[0]: $!" );
}
exit $FAILED;
