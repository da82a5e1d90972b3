import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.Set;

/** What the drivers of both JUnits share: which tests to run, and how to tell of each. */
final class HealReplay {
  final HealRecords orders;
  private final Set<String> methods = new HashSet<>();
  private final String parts;
  private int count;

  HealReplay(String file) {
    orders = new HealRecords(file);
    parts = orders.value("parts");
    for (String[] method : orders.all("method")) methods.add(method[1]);
    orders.answer("started", System.currentTimeMillis());
  }

  boolean wants(String className, String name) {
    if (methods.contains(className + "#" + name.replaceFirst("(?s)[({\\[].*", ""))) return true;
    for (String each = className; ; each = each.substring(0, each.lastIndexOf('$'))) {
      if (methods.contains(each + "#")) return true;
      if (each.indexOf('$') < 0) return false;
    }
  }

  /** What ran before a test is not its own. */
  void begin() {
    if (parts != null) takeExecuted();
  }

  synchronized void report(String owner, String className, String name, String status, Throwable error) {
    if (parts != null && !name.isEmpty()) {
      try (FileOutputStream out = new FileOutputStream(parts + "/" + count)) {
        out.write(takeExecuted());
      } catch (java.io.IOException cause) {
        throw new IllegalStateException(cause);
      }
    }
    count++;
    boolean hasFailed = status.equals("failed");
    StringWriter trace = new StringWriter();
    if (hasFailed && error != null) error.printStackTrace(new PrintWriter(trace));
    orders.answer("test", owner, className, name, status, trace, error instanceof AssertionError);
    if (hasFailed && orders.value("bail") != null) {
      orders.answer("bailed", "");
      finish();
    }
  }

  /** Threads that tests have left would keep the JVM alive. */
  void finish() {
    orders.answer("finished", "");
    System.exit(0);
  }

  private static byte[] takeExecuted() {
    try {
      Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
      Class<?> type = Class.forName("org.jacoco.agent.rt.IAgent");
      return (byte[]) type.getMethod("getExecutionData", boolean.class).invoke(agent, true);
    } catch (ReflectiveOperationException cause) {
      throw new IllegalStateException(cause);
    }
  }
}
