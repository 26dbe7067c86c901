<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.gyre</groupId>
    <artifactId>gyre</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gyre-tornado-device</artifactId>
  <description>The tornado device, and variants written with KernelContext.</description>

  <dependencies>
    <dependency>
      <groupId>io.gyre</groupId>
      <artifactId>gyre-tornado-kernels</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.beehive-lab</groupId>
      <artifactId>tornado-api</artifactId>
      <version>${tornado.version}</version>
      <scope>system</scope>
      <systemPath>${tornado.jars}/tornado-api-${tornado.version}.jar</systemPath>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.github.beehive-lab</groupId>
      <artifactId>tornado-runtime</artifactId>
      <version>${tornado.version}</version>
      <scope>system</scope>
      <systemPath>${tornado.jars}/tornado-runtime-${tornado.version}.jar</systemPath>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.gyre</groupId>
      <artifactId>gyre-runtime</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>..</directory>
        <includes>
          <include>tornado.properties</include>
        </includes>
        <targetPath>io/gyre/tornado</targetPath>
      </resource>
    </resources>
  </build>
</project>
