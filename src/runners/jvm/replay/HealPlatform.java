import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform. */
public final class HealPlatform implements TestExecutionListener {
  private final HealReplay replay;
  private TestPlan plan;

  private HealPlatform(HealReplay replay) {
    this.replay = replay;
  }

  public static void main(String[] args) {
    HealReplay replay = new HealReplay(args[0]);
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (String[] owner : replay.orders.all("class")) request.selectors(DiscoverySelectors.selectClass(owner[1]));
    PostDiscoveryFilter filter = (test) -> {
      TestSource source = test.getSource().orElse(null);
      if (!(source instanceof MethodSource)) return FilterResult.included(null);
      MethodSource method = (MethodSource) source;
      return FilterResult.includedIf(replay.wants(method.getClassName(), method.getMethodName()));
    };
    LauncherFactory.create().execute(request.filters(filter).build(), new HealPlatform(replay));
    replay.finish();
  }

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    this.plan = plan;
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (test.isTest()) replay.begin();
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    if (plan.getChildren(test).isEmpty()) report(test, "skipped", null);
    for (TestIdentifier child : plan.getChildren(test)) executionSkipped(child, reason);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    switch (result.getStatus()) {
      case FAILED:
        report(test, "failed", result.getThrowable().orElse(null));
        break;
      case ABORTED:
        executionSkipped(test, null);
        break;
      default:
        if (test.isTest()) report(test, "passed", null);
    }
  }

  /** A dynamic test may name any source, so the outermost method decides. */
  private void report(TestIdentifier test, String status, Throwable error) {
    String owner = "";
    String className = null;
    String name = "";
    for (TestIdentifier each = test; each != null; each = plan.getParent(each).orElse(null)) {
      TestSource source = each.getSource().orElse(null);
      if (source instanceof MethodSource) {
        className = ((MethodSource) source).getClassName();
        name = test.getLegacyReportingName();
      } else if (source instanceof ClassSource) {
        owner = ((ClassSource) source).getClassName();
        if (className == null) className = owner;
      }
    }
    if (name.isEmpty() && test.isTest()) name = test.getLegacyReportingName();
    replay.report(owner, className, name, status, error);
  }
}
