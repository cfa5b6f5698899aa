/* Runs JavaScript whose answers are known.  */
#include "driver.h"

#include <stdbool.h>
#include <sys/mman.h>

#include "duktape.h"

static const char *const scripts[][2] = {
    {"function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(19)", "4181"},
    {"(function () { var seen = [], primes = 0;"
     "  for (var i = 2; i < 8000; i++) if (!seen[i]) {"
     "    primes++; for (var j = 2 * i; j < 8000; j += i) seen[j] = true; }"
     "  return primes; })()",
     "1007"},
    {"(function () { function Node(d) { if (d) { this.l = new Node(d - 1);"
     "                                           this.r = new Node(d - 1); } }"
     "  Node.prototype.size = function () { return this.l ? 1 + this.l.size() + this.r.size() : 1; "
     "};"
     "  return new Node(10).size(); })()",
     "2047"},
    {"(function () { var rows = [];"
     "  for (var i = 0; i < 300; i++) rows.push({id: i, name: 'row' + i, tags: [i / 4, null]});"
     "  return JSON.parse(JSON.stringify(rows)).filter(function (r) { return r.id % 2; })"
     "    .reduce(function (sum, r) { return sum + r.tags[0]; }, 0); })()",
     "5625"},
    {"(function () { var text = '', count = {};"
     "  for (var i = 0; i < 400; i++) text += 'w' + i % 20 + ' = ' + i + '; ';"
     "  text.replace(/(w\\d+) = (\\d+);/g, function (all, name, value) {"
     "    count[name.toUpperCase()] = (count[name.toUpperCase()] || 0) + +value; });"
     "  return Object.keys(count).length + ':' + count.W3; })()",
     "20:3860"},
    {"(function () { var caught = 0;"
     "  for (var i = 0; i < 200; i++) try { eval('if (' + i + ' % 4 == 0) null.x;'); }"
     "    catch (e) { caught += e instanceof TypeError; }"
     "  return caught; })()",
     "50"},
    {"(function () { var sum = 0;"
     "  for (var i = 1; i < 8000; i++) sum += 1 / (i * i);"
     "  return Math.sqrt(6 * sum).toFixed(3); })()",
     "3.141"},
};

/* Duktape seeds its string hash with the address of its first allocation.  Putting that at a
   fixed address makes every run execute the same instructions.  */
static void *const first_block = (void *)0x2000000000;

static void *allocate(void *started, duk_size_t size)
{
    if (*(bool *)started)
        return malloc(size);
    *(bool *)started = true;
    CHECK(mmap(first_block, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
          first_block);
    return first_block;
}

static void *reallocate(void *started, void *block, duk_size_t size)
{
    return realloc(block, size);
}

static void release(void *started, void *block)
{
    if (block != first_block)
        free(block);
}

int main(void)
{
    bool started = false;
    duk_context *context = duk_create_heap(allocate, reallocate, release, &started, NULL);
    for (size_t i = 0; i < COUNT(scripts); i++) {
        duk_peval_string(context, scripts[i][0]);
        const char *answer = duk_safe_to_string(context, -1);
        printf("script %zu gives %s\n", i + 1, answer);
        CHECK(strcmp(answer, scripts[i][1]) == 0);
        duk_pop(context);
    }
    duk_destroy_heap(context);
}
