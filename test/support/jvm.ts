// One small shop of two modules, with a Maven build or a Gradle build.
import { projectWith } from './runners.ts';

export const PRICE_FILE = 'price/src/main/java/shop/Price.java';
export const TEST_FILE = 'price/src/test/java/shop/PriceTest.java';
export const RATE_FILE = 'rate/src/main/java/shop/rate/Rate.java';

export const PRICE = `package shop;

public class Price {
  public static final int MOST = 1000;

  public static int discount(int price, int parts) {
    if (price < 0) {
      throw new IllegalArgumentException("negative price");
    }
    return price - price / parts;
  }

  public static int taxed(int price) {
    return price + shop.rate.Rate.tax(price);
  }
}
`;
const RATE = `package shop.rate;

public class Rate {
  public static int tax(int price) {
    return price / 10;
  }
}
`;

export function jupiterTest(body, name = 'PriceTest') {
  return `package shop;

import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;

class ${name} {
${body}
}
`;
}

function dependency(coordinates, scope = 'test') {
  const [group, artifact, version] = coordinates.split(':');
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version><scope>${scope}</scope></dependency>`;
}

export function plugin(coordinates, inner = '') {
  const [group, artifact, version] = coordinates.split(':');
  return `<plugin><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>${inner}</plugin>`;
}

function pom(artifact, inner) {
  return `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>${artifact}</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
${inner}</project>\n`;
}

export const JUPITER = 'org.junit.jupiter:junit-jupiter:6.0.3';
export const VINTAGE = 'org.junit.vintage:junit-vintage-engine:6.0.3';
const COMPILER = plugin(
  'org.apache.maven.plugins:maven-compiler-plugin:3.15.0',
  '<configuration><failOnWarning>true</failOnWarning><compilerArgs><arg>-Xlint:divzero</arg><arg>-Xlint:-options</arg></compilerArgs></configuration>',
);
const SUREFIRE = plugin(
  'org.apache.maven.plugins:maven-surefire-plugin:3.5.6',
  '<configuration><argLine>@{argLine} -Dshop.name=corner</argLine><systemProperties><shop.town>Ely</shop.town></systemProperties><excludedGroups>slow</excludedGroups></configuration>',
);
const JACOCO = plugin(
  'org.jacoco:jacoco-maven-plugin:0.8.14',
  '<executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>',
);

/** Each has JaCoCo of its own, fails on a warning, sets `shop.name` and `shop.town`, and leaves out the tag `slow`. */
const BUILDS = {
  maven: {
    'pom.xml': pom('shop', '<packaging>pom</packaging><modules><module>rate</module><module>price</module></modules>'),
    'rate/pom.xml': pom('rate', `<build><plugins>${COMPILER}${SUREFIRE}</plugins></build>`),
    'price/pom.xml': pom(
      'price',
      `<dependencies>${dependency('shop:rate:1', 'compile')}${dependency(JUPITER)}</dependencies>
<build><plugins>${COMPILER}${SUREFIRE}${JACOCO}</plugins></build>`,
    ),
  },
  gradle: {
    'settings.gradle': "include 'rate', 'price'\n",
    'build.gradle': "subprojects {\n  apply plugin: 'java-library'\n  repositories { mavenCentral() }\n}\n",
    'price/build.gradle': `apply plugin: 'jacoco'
dependencies {
  implementation project(':rate')
  testImplementation '${JUPITER}'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
}
compileJava.options.compilerArgs += ['-Werror', '-Xlint:divzero']
test {
  useJUnitPlatform { excludeTags 'slow' }
  systemProperty 'shop.name', 'corner'
  systemProperty 'shop.town', 'Ely'
  finalizedBy jacocoTestCoverageVerification
}
`,
  },
};

export function shop(tool, files) {
  const sources = { [PRICE_FILE]: PRICE, [RATE_FILE]: RATE };
  return projectWith({ '.gitignore': 'target/\nbuild/\n.gradle/\n', ...BUILDS[tool], ...sources, ...files });
}

/** A Maven project that names no JaCoCo. */
export function singleModule(libraries, files, plugins = '') {
  const surefire = plugin('org.apache.maven.plugins:maven-surefire-plugin:3.5.6');
  const build = `<dependencies>${libraries.map((each) => dependency(each)).join('')}</dependencies>
<build><plugins>${COMPILER}${surefire}${plugins}</plugins></build>`;
  return projectWith({ '.gitignore': 'target/\n', 'pom.xml': pom('shop', build), ...files });
}
