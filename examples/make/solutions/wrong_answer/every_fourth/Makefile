leap: main.c leap.c
	gcc -o leap main.c leap.c
