<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>spark</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>target</directory>
      <outputDirectory>libexec/spark</outputDirectory>
      <includes>
        <include>gyre-spark.jar</include>
        <include>jars/*</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
