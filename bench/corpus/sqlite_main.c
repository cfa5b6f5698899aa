/* Fills two tables in memory, and queries them with joins, sorts and aggregates.  */
#include "driver.h"

#include "sqlite3.h"

static int print_row(void *count, int columns, char **values, char **names)
{
    ++*(int *)count;
    for (int i = 0; i < columns; i++)
        printf("%s=%s%c", names[i], values[i], i + 1 < columns ? ' ' : '\n');
    return 0;
}

int main(void)
{
    static const char *const statements[] = {
        "CREATE TABLE item(id INTEGER PRIMARY KEY, kind INT, price REAL, name TEXT);"
        "CREATE TABLE kind(id INTEGER PRIMARY KEY, title TEXT)",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)"
        "INSERT INTO item SELECT i, i * 7 % 97, i * 31 % 1000 / 8.0, 'item ' || (i * 613 % 3001) "
        "FROM n",
        "INSERT INTO kind SELECT DISTINCT kind, 'kind ' || kind FROM item",
        "CREATE INDEX by_name ON item(name)",
        "SELECT title, count(*), sum(price) FROM item JOIN kind ON kind = kind.id "
        "GROUP BY title ORDER BY 3 DESC LIMIT 3",
        "UPDATE item SET price = price * 2 WHERE name LIKE '%7%'",
        "SELECT count(*), max(a.price - b.price) FROM item a JOIN item b ON a.name = b.name",
        "DELETE FROM item WHERE id % 3 = 0",
        "SELECT count(*), avg(price) FROM item, kind WHERE kind.id < 8 AND kind > kind.id",
    };
    sqlite3 *database;
    int rows = 0;
    CHECK(sqlite3_open(":memory:", &database) == SQLITE_OK);
    for (size_t i = 0; i < COUNT(statements); i++)
        CHECK(sqlite3_exec(database, statements[i], print_row, &rows, NULL) == SQLITE_OK);
    CHECK(rows == 5 && sqlite3_close(database) == SQLITE_OK);
}
