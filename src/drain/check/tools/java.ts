// Java's formatters are plug-ins of the build, which often fails on a file that they would change.
import { GRADLE } from '../../../runners/gradle/gradle.ts';
import { MAVEN } from '../../../runners/maven/maven.ts';
import type { Tool } from './tool.ts';

const JAVA = /\.java$/;

function mavenFormatter(name: string, plugin: string, goal: string): Tool {
  const sign = new RegExp(`<artifactId>\\s*${plugin}\\s*<`);
  const args = (): string[] => ['--batch-mode', '--quiet', '--offline', goal];
  return { name, program: MAVEN, kind: 'format', files: JAVA, signs: [[/^pom\.xml$/, sign]], args };
}

function gradleFormatter(name: string, plugin: RegExp, task: string): Tool {
  const args = (): string[] => ['--no-daemon', '--quiet', '--offline', task];
  return { name, program: GRADLE, kind: 'format', files: JAVA, signs: [[/^build\.gradle(\.kts)?$/, plugin]], args };
}

export const JAVA_TOOLS: Tool[] = [
  mavenFormatter('spring-javaformat', 'spring-javaformat-maven-plugin', 'spring-javaformat:apply'),
  mavenFormatter('spotless', 'spotless-maven-plugin', 'spotless:apply'),
  mavenFormatter('fmt', 'fmt-maven-plugin', 'fmt:format'),
  gradleFormatter('spring-javaformat', /\bio\.spring\.javaformat\b/, 'format'),
  gradleFormatter('spotless', /\bcom\.diffplug\.spotless\b/, 'spotlessApply'),
];
