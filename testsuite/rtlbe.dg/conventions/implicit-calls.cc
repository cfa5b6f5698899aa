/* The compiler writes these calls itself, and knows the convention of each callee.  */
/* { dg-do run } */
/* { dg-options "conventions -std=c++20 -fcoroutines" } */
#include <coroutine>

#define NONE __attribute__((preserve_none, noipa))
#define MOST __attribute__((preserve_most, noipa))

static long total;

struct part {
    long value;
    NONE part(long v = 5) : value(v)
    {
    }
    MOST ~part()
    {
        total += value;
    }
};
struct whole : part {
    using part::part;
};

struct left {
    virtual void other()
    {
    }
};
struct right {
    virtual NONE right *self(long a) = 0;
};
struct both : left, right {
    NONE both *self(long a) override
    {
        total += a;
        return this;
    }
};

struct task {
    struct promise_type {
        NONE task get_return_object()
        {
            return {};
        }
        std::suspend_never initial_suspend()
        {
            return {};
        }
        std::suspend_never final_suspend() noexcept
        {
            return {};
        }
        NONE void return_value(long v)
        {
            total += v;
        }
        void unhandled_exception()
        {
        }
    };
};
static std::coroutine_handle<> waiting;
struct pause {
    bool await_ready()
    {
        return false;
    }
    NONE void await_suspend(std::coroutine_handle<> handle)
    {
        waiting = handle;
    }
    void await_resume()
    {
    }
};
__attribute__((preserve_none)) task coroutine(long a, long b)
{
    co_await pause();
    co_return a - b;
}

NONE void clean(long *place)
{
    total += *place;
}

MOST __attribute__((constructor)) void first()
{
    total = 1000000;
}

int main()
{
    {
        part row[2];
        whole inherited(30);
        long cleaned __attribute__((cleanup(clean))) = 200;
    }
    both object;
    right *volatile base = &object;
    coroutine(50000, 10000);
    waiting.resume();
    return base->self(3000) != base || total != 1043240;
}
