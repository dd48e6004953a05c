package dev.backlot.bench;

import java.math.BigDecimal;
import java.math.MathContext;

/** Prints a benchmark's table: our figure, the peer's, their ratio, the target and the verdict. */
final class Report {
  private boolean allMet = true;

  Report(String name) {
    System.out.printf(
        "%n%s (Java %s, %d processors)%n",
        name, Runtime.version().feature(), Runtime.getRuntime().availableProcessors());
    row("", "Backlot", "Peer", "Ratio", "Target", "");
  }

  /** Reports a cost of which the peer's must be at least {@code times} ours. */
  void faster(String what, double ours, String peer, double theirs, String unit, double times) {
    double ratio = theirs / ours;
    compare(what, ours, peer, theirs, unit, ratio, ">= " + number(times) + "x", ratio >= times);
  }

  /** Reports a cost that may be at most {@code times} the peer's. */
  void within(String what, double ours, String peer, double theirs, String unit, double times) {
    double ratio = ours / theirs;
    compare(what, ours, peer, theirs, unit, ratio, "<= " + number(times) + "x", ratio <= times);
  }

  /** Reports a cost that has a fixed limit and no peer. */
  void atMost(String what, double ours, String unit, double limit) {
    row(what, amount(ours, unit), "", "", "<= " + amount(limit, unit), verdict(ours <= limit));
  }

  /** Reports a figure that has no target. */
  void figure(String what, double ours, String unit) {
    row(what, amount(ours, unit), "", "", "", "");
  }

  /** Says that something was not measured, and why. */
  void skipped(String what, String reason) {
    System.out.println("  " + what + ": not run, because " + reason);
  }

  boolean allMet() {
    return allMet;
  }

  private void compare(
      String what,
      double ours,
      String peer,
      double theirs,
      String unit,
      double ratio,
      String target,
      boolean met) {
    String peerFigure = peer + " " + amount(theirs, unit);
    row(what, amount(ours, unit), peerFigure, number(ratio) + "x", target, verdict(met));
  }

  private String verdict(boolean met) {
    allMet &= met;
    return met ? "met" : "NOT MET";
  }

  private static void row(Object... cells) {
    System.out.println("  %-46s %11s %26s %8s %10s  %s".formatted(cells).stripTrailing());
  }

  private static String amount(double value, String unit) {
    return (number(value) + " " + unit).strip();
  }

  private static String number(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
