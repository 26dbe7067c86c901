<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.gyre</groupId>
    <artifactId>gyre</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>gyre-ptx-intrinsics</artifactId>
  <description>PTX snippets, the lowering that inlines them into a Java kernel, and a warp emulator.</description>
</project>
