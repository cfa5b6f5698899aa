cmake_minimum_required(VERSION 3.13)
project(triangle C)
add_executable(main main.c triangle.c)
