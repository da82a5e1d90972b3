import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs tests of JUnit 3 and 4. */
public final class HealJUnit4 extends RunListener {
  private final HealReplay replay;
  private final String owner;
  /** JUnit tells of a failure, and then that the test has finished. */
  private final Set<Description> running = new HashSet<>();
  private final Map<Description, Throwable> failures = new HashMap<>();
  private final Set<Description> skipped = new HashSet<>();

  private HealJUnit4(HealReplay replay, String owner) {
    this.replay = replay;
    this.owner = owner;
  }

  public static void main(String[] args) throws ClassNotFoundException {
    HealReplay replay = new HealReplay(args[0]);
    String seed = replay.orders.value("seed");
    for (String[] owner : replay.orders.all("class")) {
      Class<?> type = Class.forName(owner[1], false, HealJUnit4.class.getClassLoader());
      Request request = Request.aClass(type).filterWith(wantedBy(replay));
      JUnitCore core = new JUnitCore();
      core.addListener(new HealJUnit4(replay, owner[1]));
      core.run(seed == null ? request : request.sortWith(shuffled(Long.parseLong(seed))));
    }
    replay.finish();
  }

  private static Filter wantedBy(HealReplay replay) {
    return new Filter() {
      @Override
      public boolean shouldRun(Description test) {
        if (test.isTest()) return replay.wants(test.getClassName(), nameOf(test));
        return test.getChildren().stream().anyMatch(this::shouldRun);
      }

      @Override
      public String describe() {
        return "the tests that heal asked for";
      }
    };
  }

  private static Comparator<Description> shuffled(long seed) {
    Random random = new Random(seed);
    Map<Description, Long> places = new HashMap<>();
    return Comparator.comparing((test) -> places.computeIfAbsent(test, (each) -> random.nextLong()));
  }

  private static String nameOf(Description test) {
    return test.getMethodName() == null ? "" : test.getMethodName();
  }

  @Override
  public void testStarted(Description test) {
    running.add(test);
    replay.begin();
  }

  @Override
  public void testFailure(Failure failure) {
    Description test = failure.getDescription();
    if (running.contains(test)) failures.putIfAbsent(test, failure.getException());
    else report(test, "failed", failure.getException());
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    if (running.contains(failure.getDescription())) skipped.add(failure.getDescription());
    else testIgnored(failure.getDescription());
  }

  @Override
  public void testIgnored(Description test) {
    report(test, "skipped", null);
  }

  @Override
  public void testFinished(Description test) {
    running.remove(test);
    Throwable error = failures.remove(test);
    report(test, error != null ? "failed" : skipped.remove(test) ? "skipped" : "passed", error);
  }

  private void report(Description test, String status, Throwable error) {
    replay.report(owner, test.getClassName(), nameOf(test), status, error);
  }
}
