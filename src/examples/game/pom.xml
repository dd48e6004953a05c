<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.backlot</groupId>
    <artifactId>backlot-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>backlot-game</artifactId>
  <description>What scripts/game runs. Its tests are also the adapter's, since they need a window and workers.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.backlot</groupId>
      <artifactId>backlot-gdx</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-lwjgl3</artifactId>
      <version>${gdx.version}</version>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-platform</artifactId>
      <version>${gdx.version}</version>
      <classifier>natives-desktop</classifier>
    </dependency>
    <dependency>
      <groupId>dev.backlot</groupId>
      <artifactId>backlot-runtime</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <!-- Only so that target/backlot, on which the workers run, is built first. -->
    <dependency>
      <groupId>dev.backlot</groupId>
      <artifactId>backlot-dist</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The versions that the agent is tried on -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/libgdx</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>com.badlogicgames.gdx</groupId>
                  <artifactId>gdx</artifactId>
                  <version>1.12.1</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.badlogicgames.gdx</groupId>
                  <artifactId>gdx</artifactId>
                  <version>1.13.1</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.badlogicgames.gdx</groupId>
                  <artifactId>gdx</artifactId>
                  <version>1.14.0</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
