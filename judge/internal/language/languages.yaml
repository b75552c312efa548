# The built-in languages. docs/languages.md explains each key.
# Each hello must compile without a warning, as users add flags that make warnings errors.
version: 1
languages:
  - id: c
    name: C
    extensions: [.c]
    compile: [gcc, -std=gnu17, -O2, -pipe, -DONLINE_JUDGE, -idirafter, ., -o, main.out, "{sources}", -lm, -pthread]
    # Old code relies on what GCC has dropped: common symbols in 10, implicit declarations in 14.
    fallbacks:
      - when: multiple definition|undefined reference|implicit|int-conversion|incompatible-pointer-types
        flags: [-fcommon, -fgnu89-inline, -Wno-error=implicit-function-declaration, -Wno-error=implicit-int,
          -Wno-error=int-conversion, -Wno-error=incompatible-pointer-types]
    run: ["{dir}/main.out"]
    install: sudo apt install gcc
    hello: |
      #include <stdio.h>
      int main(void) { puts("hello"); return 0; }

  - id: cpp
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++]
    compile: [g++, -std=gnu++20, -O2, -pipe, -DONLINE_JUDGE, -idirafter, ., -o, main.out, "{sources}", -pthread]
    fallbacks:
      # C++20 refuses cin >> s + 1, and globals named numbers, ranges or span.
      - flags: [-std=gnu++17]
      # C++17 refuses throw(T), and globals named data, size or byte.
      - {when: is ambiguous|dynamic exception, flags: [-std=gnu++14]}
      - {when: "gets.{1,3} was not declared", flags: [-std=gnu++11]}
    run: ["{dir}/main.out"]
    speedup: precompiled_header
    out_of_memory: ["std::bad_alloc"]
    install: sudo apt install g++
    hello: |
      #include <cstdio>
      int main() { std::puts("hello"); }

  - id: csharp
    name: C#
    extensions: [.cs]
    compile: [mcs, -optimize+, -unsafe, "-codepage:utf8", "-define:ONLINE_JUDGE", "-r:System.Numerics", "-out:main.exe", "{sources}"]
    run: [mono, "{dir}/main.exe"]
    # Mono warns on standard output that the sandbox refuses thread priorities.
    env: [MONO_DISABLE_SHARED_AREA=1, MONO_LOG_DEST=/dev/null]
    read: [/etc/mono]
    out_of_memory: [System.OutOfMemoryException]
    install: sudo apt install mono-mcs libmono-system-numerics4.0-cil
    hello: |
      class Hello { static void Main() { System.Console.WriteLine("hello"); } }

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

  - id: haskell
    name: Haskell
    extensions: [.hs]
    entry: "(?m)^main\\b"
    compile: [ghc, -O2, -v0, -outputdir, .objects, -o, main.out, "{main}"]
    run: ["{dir}/main.out"]
    read: [/var/lib/ghc]
    out_of_memory: [": out of memory", Heap exhausted]
    install: sudo apt install ghc
    hello: |
      module Main (main) where
      main :: IO ()
      main = putStrLn "hello"

  - id: java
    name: Java
    extensions: [.java]
    conventions: java
    compile: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -J-Xss64m,
      -encoding, UTF-8, -proc:none, -d, ., "{sources}"]
    run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:+IgnoreUnrecognizedVMOptions, -XX:ActiveProcessorCount=1,
      -XX:+DisplayVMOutputToStderr, -Xlog:disable, -Xshare:auto,
      "-Xms{heap_mb}m", "-Xmx{heap_mb}m", "-Xmn{young_mb}m", "-Xss{stack_kb}k",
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

  - id: kotlin
    name: Kotlin
    extensions: [.kt]
    conventions: kotlin
    entry: "\\bfun\\s+main\\s*\\("
    compile: [kotlinc, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -J-Xss64m,
      -J-Djava.io.tmpdir=., -nowarn, -include-runtime, -d, main.jar, "{sources}"]
    run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:+IgnoreUnrecognizedVMOptions, -XX:ActiveProcessorCount=1,
      -XX:+DisplayVMOutputToStderr, -Xlog:disable, -Xshare:auto,
      "-Xms{heap_mb}m", "-Xmx{heap_mb}m", "-Xmn{young_mb}m", "-Xss{stack_kb}k",
      -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -DONLINE_JUDGE=true, -cp, "{dir}/main.jar", "{class}"]
    read: [/etc/java*, /etc/.java, /etc/crypto-policies]
    out_of_memory: [java.lang.OutOfMemoryError]
    install: sudo apt install kotlin
    hello: |
      public fun main(): Unit = println("hello")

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

  # These two come after python3, which so has every .py whose #! line names neither.
  - id: pypy3
    name: PyPy 3
    variant_of: python3
    extensions: [.py, .py3]
    interpreters: [pypy3]
    entry: "__name__ *== *['\"]__main__"
    locate: [pypy3, -I, -S, -c, "import sys; print(sys.executable)"]
    compile: [pypy3, -I, -S, -m, py_compile, "{sources}"]
    run: [pypy3, -B, "{dir}/{main}"]
    env: [PYTHONUTF8=1, PYTHONHASHSEED=0]
    # By default the nursery is half of the processor's cache, which can exceed the limit.
    run_env: [PYPY_GC_NURSERY=4MB]
    out_of_memory: [MemoryError]
    install: sudo apt install pypy3
    hello: print("hello")

  - id: python2
    name: Python 2
    extensions: [.py2, .py]
    interpreters: [python2, pypy2]
    entry: "__name__ *== *['\"]__main__"
    locate: [python2, -E, -S, -c, "import sys; print(sys.executable)"]
    compile: [python2, -E, -S, -m, py_compile, "{sources}"]
    run: [python2, -B, "{dir}/{main}"]
    read: [/etc/python2*]
    out_of_memory: [MemoryError]
    install: sudo apt install python2
    hello: print "hello"

  - id: rust
    name: Rust
    extensions: [.rs]
    entry: "fn +main *\\("
    locate: [rustc, --print, sysroot]
    compile: [rustc, --edition=2021, -O, -Cstrip=debuginfo, --crate-name=main, -o, main.out, "{main}"]
    run: ["{dir}/main.out"]
    out_of_memory: [memory allocation of]
    install: sudo apt install rustc gcc
    hello: |
      //! Prints hello.
      fn main() { println!("hello"); }
