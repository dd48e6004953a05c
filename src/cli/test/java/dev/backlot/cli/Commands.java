package dev.backlot.cli;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs commands in this process, on a folder of the test's own, for which ~ stands. */
record Commands(Path root) {
  record Run(int status, String out, String err) {
    List<String> lines() {
      return out.lines().toList();
    }

    List<JsonObject> json() {
      return out.lines().map(line -> JsonParser.parseString(line).getAsJsonObject()).toList();
    }
  }

  Run run(String... args) {
    return run((path, screenshot, game) -> 0, false, args);
  }

  Run run(Window window, boolean interactive, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Cli.run(
            Stream.of(args).map(arg -> arg.replace("~", root.toString())).toArray(String[]::new),
            window,
            new Terminal(out, err, interactive));
    return new Run(
        status,
        out.toString().replace(root.toString(), "~"),
        err.toString().replace(root.toString(), "~"));
  }
}
