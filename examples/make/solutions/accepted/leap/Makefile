CFLAGS = -Wall -O2

leap: main.o leap.o

main.o leap.o: leap.h
