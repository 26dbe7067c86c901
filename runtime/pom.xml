<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.gyre</groupId>
    <artifactId>gyre</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gyre-runtime</artifactId>
  <description>Buffers, task graphs and devices.</description>

  <dependencies>
    <dependency>
      <groupId>io.gyre</groupId>
      <artifactId>gyre-ptx-intrinsics</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
