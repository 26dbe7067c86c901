<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.gyre</groupId>
    <artifactId>gyre</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gyre-examples</artifactId>
  <description>The code that the docs show, compiled and tested.</description>

  <dependencies>
    <dependency>
      <groupId>io.gyre</groupId>
      <artifactId>gyre-models</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.gyre</groupId>
      <artifactId>gyre-runtime</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <!-- Without the SDK: the declaration of @Parallel. With it: the examples that need the rest of TornadoVM. -->
    <second.root>${project.basedir}/../tornado-kernels/src/compile-only/java</second.root>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java</root>
                <root>${second.root}</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tornado</id>
      <activation>
        <property>
          <name>env.TORNADOVM_HOME</name>
        </property>
      </activation>
      <properties>
        <second.root>${project.basedir}/src/tornado/java</second.root>
      </properties>
      <dependencies>
        <dependency>
          <groupId>io.github.beehive-lab</groupId>
          <artifactId>tornado-api</artifactId>
          <version>${tornado.version}</version>
          <scope>system</scope>
          <systemPath>${tornado.jars}/tornado-api-${tornado.version}.jar</systemPath>
          <optional>true</optional>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
