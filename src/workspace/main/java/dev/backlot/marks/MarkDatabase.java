package dev.backlot.marks;

import dev.backlot.base.Disk;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One connection to a database of marks, and all of its SQL. */
final class MarkDatabase implements AutoCloseable {
  /** Step N takes a database from version N to the next. A released step never changes. */
  private static final List<List<String>> MIGRATIONS =
      List.of(
          List.of(
              """
          CREATE TABLE marks (kind TEXT NOT NULL, name TEXT NOT NULL, path TEXT NOT NULL,
            value TEXT NOT NULL, PRIMARY KEY (kind, name, path)) WITHOUT ROWID""",
              "CREATE TABLE revision (token TEXT NOT NULL)",
              "INSERT INTO revision VALUES ('')"),
          // Only the meaning of saved searches changes. See read().
          List.of());

  static final int VERSION = MIGRATIONS.size();

  private static final int PATIENCE_MILLIS = 30_000;

  private final Connection connection;

  MarkDatabase(Path file) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(PATIENCE_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    connection = config.createConnection("jdbc:sqlite:" + address(file.toUri()));
  }

  /**
   * Returns a file's URI as SQLite takes it, so that no character of the path passes for an option.
   * SQLite refuses a host's name in a URI, so a network share goes into the path.
   */
  static String address(URI file) {
    return file.getRawAuthority() == null
        ? file.toString()
        : "file:////" + file.getRawAuthority() + file.getRawPath();
  }

  static boolean meansDamage(SQLException failure) {
    int code = failure.getErrorCode() & 255;
    return code == SQLiteErrorCode.SQLITE_CORRUPT.code
        || code == SQLiteErrorCode.SQLITE_NOTADB.code;
  }

  static SQLException damage() {
    return new SQLException("The database is damaged.", null, SQLiteErrorCode.SQLITE_CORRUPT.code);
  }

  /** Begins a transaction, which closing without {@link #commit} takes back. */
  void begin(boolean toWrite) throws SQLException {
    run(toWrite ? "BEGIN IMMEDIATE" : "BEGIN");
  }

  int version() throws SQLException {
    return Integer.parseInt(ask("PRAGMA user_version"));
  }

  void migrate() throws SQLException {
    if (version() == 1) {
      Marks upgraded = read();
      for (String name : upgraded.names(Mark.Kind.SEARCH)) {
        run(
            "UPDATE marks SET value = ? WHERE kind = 'SEARCH' AND name = ?",
            upgraded.query(name).orElseThrow(),
            name);
      }
    }
    for (int version = version(); version < VERSION; version++) {
      for (String step : MIGRATIONS.get(version)) {
        run(step);
      }
      run("PRAGMA user_version = " + (version + 1));
    }
  }

  void check() throws SQLException {
    if (!ask("PRAGMA quick_check(1)").equals("ok")) {
      throw damage();
    }
  }

  /** Returns a text that every edit changes. */
  String revision() throws SQLException {
    return ask("SELECT token FROM revision");
  }

  /** Reads any version as the latest, so that only an edit needs to {@link #migrate}. */
  Marks read() throws SQLException {
    Map<Mark, String> rows = new HashMap<>();
    Map<String, String> names = new HashMap<>();
    Map<String, Path> paths = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT kind, name, path, value FROM marks")) {
      while (row.next()) {
        String path = row.getString(3);
        rows.put(
            new Mark(
                Mark.Kind.valueOf(row.getString(1)),
                names.computeIfAbsent(row.getString(2), name -> name),
                path.isEmpty() ? null : paths.computeIfAbsent(path, Path::of)),
            row.getString(4));
      }
    } catch (InvalidPathException e) {
      throw new SQLException("A path cannot be spelt in this locale.", e);
    } catch (IllegalArgumentException e) {
      throw damage();
    }
    if (version() == 1) {
      rows.replaceAll(
          (mark, value) ->
              mark.kind() == Mark.Kind.SEARCH ? SearchText.fromVersion1(value) : value);
    }
    return new Marks(rows);
  }

  /** Returns the new revision. */
  String commit(List<Mark.Change> changes) throws SQLException {
    String revision = Disk.uniqueName();
    try (PreparedStatement put =
            connection.prepareStatement("REPLACE INTO marks VALUES (?, ?, ?, ?)");
        PreparedStatement remove =
            connection.prepareStatement(
                "DELETE FROM marks WHERE kind = ? AND name = ? AND path = ?")) {
      for (Mark.Change change : changes) {
        PreparedStatement statement = change.after() == null ? remove : put;
        statement.setString(1, change.mark().kind().name());
        statement.setString(2, change.mark().name());
        statement.setString(3, Objects.toString(change.mark().file(), ""));
        if (change.after() != null) {
          statement.setString(4, change.after());
        }
        statement.executeUpdate();
      }
    }
    run("UPDATE revision SET token = ?", revision);
    run("COMMIT");
    return revision;
  }

  void copyTo(Path file) throws SQLException {
    run("VACUUM INTO ?", address(file.toUri()));
  }

  private void run(String sql, String... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setString(i + 1, values[i]);
      }
      statement.execute();
    }
  }

  private String ask(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      if (!row.next()) {
        throw damage();
      }
      return row.getString(1);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
