# The built-in languages. docs/languages.md explains each key.
version: 1
languages:
  - id: c
    name: C
    extensions: [.c]
    compile: [gcc, -std=gnu17, -O2, -pipe, -DONLINE_JUDGE, -idirafter, ., -o, main.out, "{sources}", -lm, -pthread]
    run: ["{dir}/main.out"]
    install: sudo apt install gcc
    hello: |
      #include <stdio.h>
      int main(void) { puts("hello"); }

  - id: cpp
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++]
    compile: [g++, -std=gnu++20, -O2, -pipe, -DONLINE_JUDGE, -idirafter, ., -o, main.out, "{sources}", -pthread]
    # C++20 refuses cin >> s + 1, and globals named numbers, ranges or span.
    fallback_flags: [-std=gnu++17]
    run: ["{dir}/main.out"]
    speedup: precompiled_header
    out_of_memory: ["std::bad_alloc"]
    install: sudo apt install g++
    hello: |
      #include <cstdio>
      int main() { std::puts("hello"); }

  - id: go
    name: Go
    extensions: [.go]
    conventions: go
    locate: [go, env, GOROOT]
    compile: [go, build, -buildmode=exe, -o, main.out, "{sources}"]
    run: ["{dir}/main.out"]
    env: [CGO_ENABLED=0, GOTOOLCHAIN=local, GOPROXY=off, GOFLAGS=-buildvcs=false]
    run_env: [GOMAXPROCS=1, "GOMEMLIMIT={heap_mb}MiB"]
    speedup: go_library
    out_of_memory: ["runtime: out of memory", "runtime: cannot allocate memory"]
    install: sudo apt install golang
    hello: |
      package main
      import "fmt"
      func main() { fmt.Println("hello") }

  - id: java
    name: Java
    extensions: [.java]
    conventions: java
    compile: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -J-Xss64m,
      -encoding, UTF-8, -proc:none, -d, ., "{sources}"]
    run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:+IgnoreUnrecognizedVMOptions, -XX:ActiveProcessorCount=1,
      -XX:+DisplayVMOutputToStderr, -Xshare:auto, "-Xms{heap_mb}m", "-Xmx{heap_mb}m", "-Xmn{young_mb}m", "-Xss{stack_kb}k",
      -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -DONLINE_JUDGE=true, -cp, "{dir}", "{class}"]
    read: [/etc/java*, /etc/.java, /etc/crypto-policies]
    speedup: class_sharing
    out_of_memory: [java.lang.OutOfMemoryError]
    install: sudo apt install default-jdk
    hello: |
      public class Main { public static void main(String[] args) { System.out.println("hello"); } }

  - id: javascript
    name: JavaScript
    extensions: [.js, .cjs, .mjs]
    interpreters: [node, nodejs]
    locate: [node, -p, process.execPath]
    compile: [node, --check, "{main}"]
    run: [node, "--max-old-space-size={heap_mb}", "--max-semi-space-size={young_mb}", "--stack-size={stack_kb}",
      --v8-pool-size=1, "{dir}/{main}"]
    env: [OPENSSL_CONF=/dev/null]
    out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed, Fatal JavaScript invalid size error,
      Fatal javascript OOM]
    install: sudo apt install nodejs
    hello: console.log("hello")

  - id: python3
    name: Python 3
    extensions: [.py, .py3]
    interpreters: [python3, python]
    entry: "__name__ *== *['\"]__main__"
    locate: [python3, -I, -S, -c, "import sys; print(sys.executable)"]
    compile: [python3, -I, -S, -m, py_compile, "{sources}"]
    run: [python3, -B, "{dir}/{main}"]
    env: [PYTHONUTF8=1, PYTHONHASHSEED=0, OPENBLAS_NUM_THREADS=1]
    read: [/etc/python3*]
    out_of_memory: [MemoryError]
    install: sudo apt install python3
    hello: print("hello")

  - id: rust
    name: Rust
    extensions: [.rs]
    entry: "fn +main *\\("
    locate: [rustc, --print, sysroot]
    compile: [rustc, --edition=2021, -O, -Cstrip=debuginfo, --crate-name=main, -o, main.out, "{main}"]
    run: ["{dir}/main.out"]
    out_of_memory: [memory allocation of]
    install: sudo apt install rustc gcc
    hello: fn main() { println!("hello"); }
