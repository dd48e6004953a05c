<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.backlot</groupId>
    <artifactId>backlot-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>backlot-agent</artifactId>
  <description>Shows a libGDX game's own AssetManager in Backlot's monitor.</description>

  <dependencies>
    <!-- Both end up in its jar, and so are not passed on. -->
    <dependency>
      <groupId>dev.backlot</groupId>
      <artifactId>backlot-loader</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.8</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <includes>
                    <include>dev/backlot/agent/**</include>
                    <include>dev/backlot/ipc/**</include>
                    <include>org/objectweb/asm/*</include>
                  </includes>
                </filter>
              </filters>
              <!-- The game may have either, in another version. -->
              <relocations>
                <relocation>
                  <pattern>dev.backlot.ipc</pattern>
                  <shadedPattern>dev.backlot.agent.ipc</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.backlot.agent.asm</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Premain-Class>dev.backlot.agent.BacklotAgent</Premain-Class>
                    <Automatic-Module-Name>dev.backlot.agent</Automatic-Module-Name>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
