# The launcher's linter, and what test/e2e/confinement.test.ts drops its rights and refuses namespaces with.
debian perlcritic libperl-critic-perl
debian setpriv util-linux
