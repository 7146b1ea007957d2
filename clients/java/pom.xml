<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- For its versions. Only the starter depends on Spring. -->
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.1.3</version>
    <relativePath/>
  </parent>

  <groupId>dev.barid</groupId>
  <artifactId>barid-clients</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>Barid's libraries for Java applications.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>client</module>
    <module>starter</module>
    <module>junit</module>
    <module>tests</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <openapi-generator.version>7.27.0</openapi-generator.version>
    <snakeyaml-engine.version>3.0.1</snakeyaml-engine.version>
    <!-- Signs callbacks independently of the hub. Tests only. -->
    <standardwebhooks.version>1.3.0</standardwebhooks.version>
    <!-- The same formatter and analysis as the hub's. -->
    <error-prone.version>2.42.0</error-prone.version>
    <nullaway.version>0.14.4</nullaway.version>
    <nullaway.level>ERROR</nullaway.level>
    <spotless.version>3.11.0</spotless.version>
    <palantir-format.version>2.103.0</palantir-format.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>${spotless.version}</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>${palantir-format.version}</version>
            </palantirJavaFormat>
            <removeUnusedImports/>
          </java>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Error Prone reaches into javac, so a JDK newer than it knows builds without it. -->
    <profile>
      <id>analysis</id>
      <activation>
        <jdk>[17,26)</jdk>
      </activation>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -Xep:MissingSummary:OFF -Xep:NullAway:${nullaway.level} -XepOpt:NullAway:AnnotatedPackages=dev.barid</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
