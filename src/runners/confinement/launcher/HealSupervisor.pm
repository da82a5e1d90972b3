package HealSupervisor;

# Stays as the program's parent, and is asked by seccomp about the calls that neither mounts nor Landlock can judge.
use strict;
use warnings;
use HealRules;
use HealSystem qw(architecture call must number_of slurp);

my ( $NO_NEW_PRIVILEGES, $ADOPT_ORPHANS ) = ( 38, 36 );
my ( $SET_FILTER, $NEW_LISTENER )         = ( 1, 8 );
my ( $RECEIVE, $SEND )                    = ( 0xc0502100, 0xc0182101 );
my ( $LOAD, $IF_EQUAL, $RETURN )          = ( 0x20, 0x15, 0x06 );
my ( $ALLOW, $ASK, $NO_SUCH_CALL )        = ( 0x7fff0000, 0x7fc00000, 0x50026 );
my ( $CONTINUE, $NO_HANG, $KILL )         = ( 1, 1, 9 );
my ( $SHARED_FILES, $TELL_PARENT )        = ( 0x400, 17 );

# Returns in the child, which is to become the program. False where no supervisor can be had.
sub start {
    my ($plan) = @_;
    my $rules  = HealRules::rules_for($plan);
    my $filter = filter_for( keys %{$rules} );
    must( 'prctl', $NO_NEW_PRIVILEGES, 1 ) if $plan->{landlock};
    pipe my $answer, my $question or die "pipe: $!\n";
    must( 'prctl', $ADOPT_ORPHANS, 1 );

    # Under its own filter this process would wait for itself. So a go-between takes it, and shares the listener.
    my $between = must( 'clone', $SHARED_FILES | $TELL_PARENT );
    if ( !$between ) {
        my $listener = call( 'seccomp', $SET_FILTER, $NEW_LISTENER, pack 'S x6 P', length($filter) / 8, $filter );
        my $child    = $listener < 0 ? -1 : fork // -1;
        return 1 if !$child;
        syswrite $question, pack 'l3', $listener, $child, $! + 0;
        call( 'exit_group', 0 );
    }
    waitpid $between, 0;
    close $question;
    sysread( $answer, my ($bytes), 12 ) or die "the supervisor did not start\n";
    my ( $listener, $child, $error ) = unpack 'l3', $bytes;
    if ( $child < 0 ) {
        must( 'prctl', $ADOPT_ORPHANS, 0 );
        $! = $error;    ## no critic (RequireLocalizedPunctuationVars)
        return $listener < 0 ? 0 : die "fork: $!\n";
    }
    my $status = serve( $listener, $child, { map { number_of($_) => $rules->{$_} } keys %{$rules} } );
    end_orphans();
    kill $KILL, $$ if $status & 127;
    exit $status >> 8;
}

sub filter_for {
    my @names = @_;
    my $when  = sub {
        my ( $number, @then ) = @_;
        return ( [ $IF_EQUAL, 0, scalar @then, $number ], @then );
    };
    my ( $allow, $ask ) = map { [ $RETURN, 0, 0, $_ ] } $ALLOW, $ASK;

    # With no address, sendto is a plain write to a socket that has been judged already.
    my @if_addressed = ( [ $LOAD, 0, 0, 56 ], $when->( 0, $allow ), $ask );
    my @program      = (
        [ $LOAD,     0, 0, 4 ],
        [ $IF_EQUAL, 1, 0, 0xc0000000 | architecture() ],
        $allow,
        [ $LOAD, 0, 0, 0 ],

        # Its calls would pass by unseen. Programs do without it.
        $when->( number_of('io_uring_setup'), [ $RETURN, 0, 0, $NO_SUCH_CALL ] ),
        ( map { $when->( number_of($_), $_ eq 'sendto' ? @if_addressed : $ask ) } @names ),
        $allow,
    );
    return join q{}, map { pack 'S C C L', @{$_} } @program;
}

# Answers until the program ends, and gives its status.
sub serve {
    my ( $listener, $child, $rules ) = @_;
    local @SIG{qw(HUP INT PIPE TERM USR1 USR2)} = ('IGNORE') x 6;
    local $SIG{CHLD} = sub { };
    close STDIN;
    my $watched = q{};
    vec( $watched, $_, 1 ) = 1 for $listener, must( 'pidfd_open', $child + 0 );
    my $status;
    while ( !defined $status ) {
        my $count = select my $ready = $watched, undef, undef, undef;
        answer( $listener, $rules ) if $count > 0 && vec $ready, $listener, 1;
        while ( ( my $ended = waitpid -1, $NO_HANG ) > 0 ) {
            $status = $? if $ended == $child;
        }
    }
    return $status;
}

sub answer {
    my ( $listener, $rules ) = @_;
    my $notice = "\0" x 80;
    return if syscall( number_of('ioctl'), $listener, $RECEIVE, $notice ) < 0;
    my ( $id, $pid, $number, @values ) = unpack 'Q L x4 l x12 Q6', $notice;
    my $error = $rules->{$number}->( $pid, @values );
    call( 'ioctl', $listener, $SEND, pack 'Q q l L', $id, 0, -$error, $error ? 0 : $CONTINUE );
    return;
}

# A daemon has left the process group that heal ends.
sub end_orphans {
    while ( my @orphans = split q{ }, slurp("/proc/self/task/$$/children") ) {
        kill $KILL, @orphans;
        waitpid $_, 0 for @orphans;
    }
    return;
}

1;
