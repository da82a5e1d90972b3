debian javac default-jdk-headless
debian mvn maven

# Debian's Gradle is version 4. This one runs on the JDK above.
gradle_home="$HEAL_CI_TOOLS/gradle-9.3.1"
[[ -x "$gradle_home/bin/gradle" ]] || micromamba create --yes --quiet --no-deps --prefix "$gradle_home" -c conda-forge gradle=9.3.1
export PATH="$gradle_home/bin:$PATH"
