/* The first program of the kernel that scripts/check-kernel boots.  It makes the kernel fork, copy
   pages, switch tasks, deliver a signal and pass data, and then switches the machine off.  */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/reboot.h>
#include <sys/wait.h>
#include <unistd.h>

static char sent[1 << 20], received[sizeof sent];
static volatile sig_atomic_t signalled;

static void note_signal(int number)
{
    signalled = number;
}

static int passes_data(void)
{
    int ends[2], status;
    for (size_t i = 0; i < sizeof sent; i++)
        sent[i] = (char)(i * i >> 5);
    if (pipe(ends) != 0)
        return 0;
    pid_t child = fork();
    if (child == 0)
        _exit(write(ends[1], sent, sizeof sent) != sizeof sent);
    close(ends[1]);
    size_t done = 0;
    for (ssize_t more; (more = read(ends[0], received + done, sizeof received - done)) > 0;)
        done += more;
    return waitpid(child, &status, 0) == child && status == 0 && done == sizeof sent &&
           memcmp(sent, received, done) == 0;
}

int main(void)
{
    signal(SIGUSR1, note_signal);
    raise(SIGUSR1);
    puts(signalled == SIGUSR1 && passes_data() ? "init: all is well" : "init: something is wrong");
    fflush(stdout);
    sleep(1);
    return reboot(RB_POWER_OFF);
}
