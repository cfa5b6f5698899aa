/* Calls spin (ROUNDS) in the way that the first argument names.  */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 5000000, THREADS = 4 };

void spin(long rounds);

static void *spin_once(void *unused)
{
    spin(ROUNDS);
    return unused;
}

static void in_threads(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, spin_once, NULL);
    spin(ROUNDS);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void in_two_processes(void)
{
    pid_t child = fork();
    spin(ROUNDS);
    if (child == 0)
        _exit(0);
    wait(NULL);
}

#ifndef STATIC
/* The second library takes the place in memory of the first.  */
static void in_library(const char *path, const char *name, long rounds)
{
    void *library = dlopen(path, RTLD_NOW);
    ((void (*)(long))dlsym(library, name))(rounds);
    dlclose(library);
}
#endif

int main(int argc, char **argv)
{
    const char *way = argc > 1 ? argv[1] : "";
    if (strcmp(way, "threads") == 0) {
        /* After this QEMU itself sees no need to translate again for a thread.  */
        mmap(NULL, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        spin(ROUNDS);
        in_threads();
        in_threads();
        in_two_processes();
        return 0;
    }
    spin(ROUNDS);
    if (strcmp(way, "fork") == 0)
        in_two_processes();
    if (strcmp(way, "orphan") == 0 && fork() == 0) {
        sleep(1);
        spin(ROUNDS);
    }
    if (strcmp(way, "daemon") == 0 && fork() == 0)
        fgetc(fopen("wake", "r+"));
    if (strcmp(way, "crash") == 0)
        abort();
    if (strcmp(way, "exec") == 0)
        execl("/bin/true", "true", NULL);
    if (strcmp(way, "name") == 0)
        printf("I am\n%s\n", argv[0]);
    if (strcmp(way, "input") == 0)
        spin(getchar());
    if (strcmp(way, "close") == 0)
        closefrom(0);
#ifndef STATIC
    if (strcmp(way, "dlopen") == 0) {
        in_library("./libfirst.so", "first", 10);
        in_library("./libsecond.so", "second", 20);
    }
#endif
    return 0;
}
