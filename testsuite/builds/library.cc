// Uses the compiled parts of libstdc++, for scripts/check-libraries.
#include <charconv>
#include <complex>
#include <cxxabi.h>
#include <filesystem>
#include <fstream>
#include <future>
#include <iomanip>
#include <list>
#include <map>
#include <memory_resource>
#include <sstream>
#include <unordered_map>

#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())

static void streams()
{
    std::stringstream text;
    text << std::hex << std::showbase << 48879 << std::dec << ' ' << std::setprecision(17) << 0.1
         << ' ' << std::setw(7) << std::setfill('*') << -42L << ' ' << std::complex(1.5, -2.0);
    CHECK(text.str() == "0xbeef 0.10000000000000001 ****-42 (1.5,-2)");
    int number;
    long double real;
    CHECK(text >> std::hex >> number >> real && number == 48879 && real == 0.10000000000000001L);

    std::wistringstream date(L"2001-02-03");
    std::tm time{};
    CHECK(date >> std::get_time(&time, L"%Y-%m-%d") && time.tm_year == 101 && time.tm_mday == 3);
}

static void conversions()
{
    char digits[64];
    for (double value = 1e-300, back; value < 1e300; value *= 1.37) {
        char *end = std::to_chars(digits, std::end(digits), value).ptr;
        CHECK(std::from_chars(digits, end, back).ptr == end && back == value);
    }
}

static void containers()
{
    std::pmr::unsynchronized_pool_resource pool;
    std::pmr::map<int, int> tree(&pool);
    std::unordered_map<std::string, int> table;
    for (int i = 0; i < 10007; i++)
        table[std::to_string(i)] = tree[i * 7919 % 10007] = i;
    std::erase_if(tree, [](auto &entry) { return entry.first % 3; });
    int expected = 0;
    for (auto [key, value] : tree) {
        CHECK(key == expected && table.at(std::to_string(value)) * 7919 % 10007 == key);
        expected += 3;
    }
    CHECK(expected == 10008);
    std::list<int> list{3, 1, 2};
    list.sort();
    list.reverse();
    CHECK((list == std::list{3, 2, 1}));
}

static void files()
{
    namespace fs = std::filesystem;
    fs::create_directories("tree/a/b");
    std::ofstream("tree/a/b/file") << std::string(100000, 'x');
    fs::copy("tree/a", "tree/c", fs::copy_options::recursive);
    CHECK(fs::file_size(fs::path("tree/a/../c/./b/file").lexically_normal()) == 100000);
    CHECK(fs::remove_all("tree") == 7);
}

static void exceptions()
{
    auto result = std::async(std::launch::async, [] { return std::string("short").at(9); });
    try {
        result.get();
    } catch (const std::exception &error) {
        CHECK(dynamic_cast<const std::logic_error *>(&error));
        std::string name = abi::__cxa_demangle(typeid(error).name(), nullptr, nullptr, nullptr);
        CHECK(name == "std::out_of_range");
        return;
    }
    CHECK(false);
}

int main()
{
    streams();
    conversions();
    containers();
    files();
    exceptions();
}
