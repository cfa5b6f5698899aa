main: main.o triangle.o
