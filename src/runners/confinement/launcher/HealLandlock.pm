package HealLandlock;

# Lets this process and its children change files only beneath some paths. Reading stays as it was.
use strict;
use warnings;
use HealSystem qw(call must open_path);

my ( $ASK_VERSION, $PATH_BENEATH ) = ( 1, 1 );
my ( $WRITE_FILE, $REMOVE_AND_MAKE, $MOVE, $TRUNCATE ) = ( 0x2, 0x1ff0, 0x2000, 0x4000 );

sub restrict {
    my ($writable) = @_;
    my $version = call( 'landlock_create_ruleset', 0, 0, $ASK_VERSION );
    die "this kernel has no Landlock: $!\n" if $version < 1;
    my $on_files   = $WRITE_FILE | ( $version >= 3 ? $TRUNCATE : 0 );
    my $on_folders = $on_files | $REMOVE_AND_MAKE | ( $version >= 2 ? $MOVE : 0 );
    my $ruleset    = must( 'landlock_create_ruleset', pack( 'Q', $on_folders ), 8 );
    for my $place ( grep { -e } @{$writable} ) {
        my $rule = pack 'Q l', -d $place ? $on_folders : $on_files, open_path($place);
        must( 'landlock_add_rule', $ruleset, $PATH_BENEATH, $rule );
    }
    must( 'landlock_restrict_self', $ruleset );
    return;
}

1;
