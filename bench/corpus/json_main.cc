/* Builds a document with nlohmann's JSON, writes it, parses it and rejects broken copies.  */
#include "driver.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

int main()
{
    const int rows = 1000;
    json document;
    for (int i = 0; i < rows; i++)
        document["rows"].push_back({{"id", i},
                                    {"name", "row \"" + std::to_string(i) + "\" \u00e9"},
                                    {"values", {i / 8.0, -i, i % 3 == 0, nullptr}}});
    std::string text = document.dump(2);
    json parsed = json::parse(text);
    CHECK(parsed == document);

    double sum = 0;
    for (const json &row : parsed.at("rows"))
        sum += row.at("values").at(0).get<double>();
    CHECK(sum == rows * (rows - 1) / 16.0);

    int rejected = 0;
    for (size_t size = 1; size < 2000; size += 100)
        try {
            parsed = json::parse(text.substr(0, size));
        } catch (const json::parse_error &error) {
            rejected += error.id == 101;
        }
    CHECK(rejected == 20);
    printf("%zu bytes, sum %g\n", text.size(), sum);
}
