/* NOLINTNEXTLINE: the name is POSIX's.  */
#define _POSIX_C_SOURCE 200809L

#include "tools/bound/program.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_FOUND = 127, LINE_SIZE = 256 };

/* CBC prints an unfinished bound to three places.  */
static const double printing_error = 0.0005;

variable_id program_variable(program *p, double cost)
{
    VEC_PUSH(p->pool, p->costs, cost);
    return p->costs.len - 1;
}

static uint32_t row_start(const program *p)
{
    return p->rows.len ? VEC_LAST(p->rows).end : 0;
}

void program_add(program *p, int factor, variable_id variable)
{
    for (uint32_t i = row_start(p); i < p->terms.len; i++)
        if (p->terms.at[i].variable == variable) {
            p->terms.at[i].factor += factor;
            return;
        }
    VEC_PUSH(p->pool, p->terms, {variable, factor});
}

void program_at_most(program *p, int limit)
{
    if (p->terms.len > row_start(p))
        VEC_PUSH(p->pool, p->rows, {p->terms.len, limit});
}

void program_write(const program *p, FILE *out)
{
    fprintf(out, "\\ Add %.12g to the cost.\nMinimize\n cost:\n", p->fixed_cost);
    for (variable_id v = 0; v < p->costs.len; v++)
        fprintf(out, " + %.12g n%u\n", p->costs.at[v], v);
    fputs("Subject To\n", out);
    uint32_t next = 0;
    VEC_EACH (row, p->rows) {
        for (; next < row->end; next++)
            fprintf(out, " %c %d n%u", p->terms.at[next].factor < 0 ? '-' : '+',
                    abs(p->terms.at[next].factor), p->terms.at[next].variable);
        fprintf(out, " <= %d\n", row->limit);
    }
    fputs("General\n", out);
    for (variable_id v = 0; v < p->costs.len; v++)
        fprintf(out, " n%u\n", v);
    fputs("End\n", out);
}

/* CBC tells a file's format by its name, and its own limit does not stop its first relaxation.  */
static _Noreturn void become_solver(FILE *model, FILE *log, unsigned seconds)
{
    char limit[LINE_SIZE];
    snprintf(limit, sizeof limit, "%u", seconds);
    setrlimit(RLIMIT_CPU, &(struct rlimit){2 * (rlim_t)seconds, 2 * (rlim_t)seconds});
    dup2(fileno(model), STDIN_FILENO);
    dup2(fileno(log), STDOUT_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    execlp("stdbuf", "stdbuf", "-oL", "cbc", "-import", "stdin_lp", "-seconds", limit,
           "-preprocess", "off", "-heuristics", "off", "-solve", "-quit", (char *)NULL);
    _exit(NOT_FOUND);
}

static bool read_figure(const char *line, const char *label, double *figure)
{
    if (strncmp(line, label, strlen(label)) != 0)
        return false;
    *figure = strtod(line + strlen(label), NULL);
    return true;
}

static program_solution read_log(FILE *log, bool was_stopped)
{
    program_solution solution = {0};
    char line[LINE_SIZE];
    double figure;
    rewind(log);
    while (fgets(line, sizeof line, log)) {
        solution.is_optimal |= !strcmp(line, "Result - Optimal solution found\n");
        solution.is_infeasible |= strstr(line, "infeasible") &&
                                  (!strncmp(line, "Result", 6) || !strncmp(line, "Problem is", 10));
        was_stopped |= !strcmp(line, "Result - Stopped on time limit\n");
        if (solution.is_optimal && read_figure(line, "Objective value:", &figure))
            solution.least = figure;
        else if (read_figure(line, "Lower bound:", &figure))
            solution.least = figure - printing_error;
        else if (read_figure(line, "Continuous objective value is", &figure))
            solution.least = figure * (1 - 1e-5); /* It has six digits.  */
    }
    if (!solution.is_optimal && !solution.is_infeasible && !was_stopped)
        solution.fault = "cbc ended without a result";
    return solution;
}

static program_solution run_solver(const program *p, FILE *model, FILE *log, unsigned seconds)
{
    program_write(p, model);
    if (fflush(model) || ferror(model))
        return (program_solution){.fault = "cannot write a temporary file"};
    rewind(model);
    int status;
    pid_t solver = fork();
    if (solver == 0)
        become_solver(model, log, seconds);
    if (solver < 0 || waitpid(solver, &status, 0) < 0)
        return (program_solution){.fault = "cannot start a process for cbc"};
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND)
        return (program_solution){.fault = "cbc is missing: install coinor-cbc"};
    return read_log(log, WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

program_solution program_solve(const program *p, unsigned seconds)
{
    program_solution solution = {.is_optimal = true};
    if (p->rows.len) {
        FILE *model = tmpfile(), *log = tmpfile();
        solution = model && log ? run_solver(p, model, log, seconds)
                                : (program_solution){.fault = "cannot make a temporary file"};
        if (model)
            fclose(model);
        if (log)
            fclose(log);
    }
    solution.least = p->fixed_cost + (solution.least > 0 ? solution.least : 0);
    return solution;
}
