/* Template-heavy C++: formats numbers and strings with {fmt}, as the C library does.  */
#include "driver.h"

#define FMT_HEADER_ONLY
#include <fmt/format.h>

int main()
{
    size_t length = 0;
    for (int i = 0; i < 3000; i++) {
        int number = static_cast<int>(next_random()) - (1 << 30);
        unsigned long wide = 0x9e3779b97f4a7c15u * i;
        double real = number / (i + 0.7);
        char expected[200];
        snprintf(expected, sizeof expected, "%+12d|%016lx|%lu|%-8s|%.3f|%.10e|%c", number, wide,
                 wide, "name", real, real, 'a' + i % 26);
        std::string text = fmt::format("{0:+12}|{1:016x}|{1}|{2:<8}|{3:.3f}|{3:.10e}|{4}", number,
                                       wide, "name", real, static_cast<char>('a' + i % 26));
        CHECK(text == expected);
        CHECK(strtod(fmt::format("{}", real).c_str(), nullptr) == real);
        length += text.size();
    }
    try {
        length += fmt::format(fmt::runtime("{:d}"), "text").size();
        CHECK(!"a string formats as a number");
    } catch (const fmt::format_error &) {
        printf("%zu characters\n", length);
    }
}
