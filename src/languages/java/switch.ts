// The class that reads the switch. It is Java 7, needs only java.base, and gives `-Xlint:all` nothing to say.
import { ON_STACK, PER_SITE, type Switchboard, TURNS_PER_LOOK } from '../mutations/schemata.ts';

/** No runner gets from one test to the next this fast, so a busy loop need not read its stack on each turn. */
const SAME_TEST_NANOS = 5000;
/** Those that start tests by reflection, or are started so on the way to one. */
const RUNNERS = String.raw`(java|jdk|sun|com\\.sun|junit|worker|org\\.(junit|testng|gradle|apache\\.maven|codehaus\\.plexus))\\..*`;

/** A test is the outermost method that was called by reflection. What a static initialiser does outlasts its test. */
export function switchClass(name: string, { choice, log }: Switchboard): string {
  return String.raw`
@java.lang.SuppressWarnings("all")
final class ${name} {
  private static final java.lang.String[] WORDS = read();
  private static final int CHOICE = java.lang.Integer.parseInt(WORDS[0]);
  private static final java.util.Map<java.lang.String, java.util.BitSet> SEEN = new java.util.HashMap<>();
  private static final java.util.regex.Pattern RUNNERS = java.util.regex.Pattern.compile("${RUNNERS}");
  private static java.lang.Thread thread;
  private static java.lang.String place;
  private static long last;
  private static long turns;
  private static long deadline;

  private ${name}() {}

  static boolean heal(int number) {
    if (CHOICE < 0) {
      reach(number / ${PER_SITE});
    } else if (number == CHOICE) {
      turn();
    }
    return number == CHOICE;
  }

  private static synchronized void turn() {
    if (turns++ == 0) {
      deadline = java.lang.System.currentTimeMillis() + java.lang.Long.parseLong(WORDS[1]);
      note(WORDS[0]);
    } else if (turns % ${TURNS_PER_LOOK} == 0 && java.lang.System.currentTimeMillis() > deadline) {
      note("endless");
      java.lang.Runtime.getRuntime().halt(1);
    }
  }

  private static synchronized void reach(int site) {
    if (thread != java.lang.Thread.currentThread() || java.lang.System.nanoTime() - last > ${SAME_TEST_NANOS}) {
      thread = java.lang.Thread.currentThread();
      place = test(new java.lang.Throwable().getStackTrace());
    }
    java.util.BitSet sites = SEEN.get(place);
    if (sites == null) {
      sites = new java.util.BitSet();
      SEEN.put(place, sites);
    }
    if (!sites.get(site)) {
      sites.set(site);
      note(site + "\t" + place);
    }
    last = java.lang.System.nanoTime();
  }

  private static java.lang.String test(java.lang.StackTraceElement[] stack) {
    java.lang.String found = "\t";
    for (int at = 0; at + 1 < stack.length; at++) {
      if (stack[at].getMethodName().equals("<clinit>")) {
        return "\t";
      }
      java.lang.String type = stack[at].getClassName();
      if (isReflection(stack[at + 1].getClassName()) && !isReflection(type) && !RUNNERS.matcher(type).matches()) {
        java.lang.String folder = type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/');
        found = "${ON_STACK}" + folder + stack[at].getFileName() + "\t" + stack[at].getMethodName();
      }
    }
    return found;
  }

  private static boolean isReflection(java.lang.String type) {
    return type.startsWith("jdk.internal.reflect.") || type.startsWith("sun.reflect.") || type.startsWith("java.lang.reflect.");
  }

  private static java.lang.String[] read() {
    try {
      byte[] bytes = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get(${JSON.stringify(choice)}));
      return new java.lang.String(bytes, java.nio.charset.StandardCharsets.UTF_8).split(" ", 3);
    } catch (java.io.IOException missing) {
      return new java.lang.String[] {"0", "0"};
    }
  }

  private static void note(java.lang.String line) {
    try (java.io.OutputStream out = new java.io.FileOutputStream(${JSON.stringify(log)}, true)) {
      out.write((line + "\n").getBytes(java.nio.charset.StandardCharsets.UTF_8));
    } catch (java.io.IOException unwritable) {
      return;
    }
  }
}
`;
}
