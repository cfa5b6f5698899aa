/* Uses libiberty's demangler, regular expressions, containers and digests.  */
#include "config.h"
#include "driver.h"

#include "demangle.h"
#include "fibheap.h"
#include "hashtab.h"
#include "md5.h"
#include "sha1.h"
#include "splay-tree.h"
#include "xregex.h"

enum { SIZE = 60000, KEYS = 5000 };

static unsigned char text[SIZE + 1];

static void demangle(void)
{
    static const char *const names[][2] = {
        {"_ZNSt6vectorIiSaIiEE9push_backERKi",
         "std::vector<int, std::allocator<int> >::push_back(int const&)"},
        {"_Z5applyIdEPFvT_ERA4_KcM1AFivE",
         "void (*apply<double>(char const (&) [4], int (A::*)()))(double)"},
        {"_ZZN2ra3runEvENKUlmE_clEm",
         "ra::run()::{lambda(unsigned long)#1}::operator()(unsigned long) const"},
        {"_ZTVN3cfg5graphILi3EEE", "vtable for cfg::graph<3>"},
    };
    for (size_t i = 0; i < 2000; i++) {
        const char *const *name = names[i % COUNT(names)];
        char *plain = cplus_demangle_v3(name[0], DMGL_PARAMS | DMGL_ANSI);
        CHECK(plain && strcmp(plain, name[1]) == 0);
        free(plain);
    }
}

static void match(void)
{
    regex_t pattern;
    CHECK(regcomp(&pattern, "([a-z]+) (of|a)+ ([0-9]{2,4}|sp[a-z]*l)", REG_EXTENDED) == 0);
    int matches = 0;
    for (int at = 0; at < 8000; at += 80) {
        char line[128];
        regmatch_t groups[4];
        snprintf(line, sizeof line, "%.80s. cost of 77", text + at);
        CHECK(regexec(&pattern, line, COUNT(groups), groups, 0) == 0);
        CHECK(line[groups[1].rm_eo] == ' ' && groups[3].rm_eo == groups[0].rm_eo);
        matches += groups[0].rm_so < 80;
    }
    regfree(&pattern);
    printf("%d matches\n", matches);
}

static int same_string(const void *a, const void *b)
{
    return strcmp(a, b) == 0;
}

/* Three containers must agree on a set of keys.  */
static void collect(void)
{
    static char names[KEYS][12];
    htab_t table = htab_create(8, htab_hash_string, same_string, NULL);
    splay_tree tree = splay_tree_new(splay_tree_compare_ints, NULL, NULL);
    fibheap_t heap = fibheap_new();
    for (int i = 0; i < KEYS; i++) {
        int key = next_random() % (2 * KEYS);
        sprintf(names[i], "key%d", key);
        void **slot = htab_find_slot(table, names[i], INSERT);
        CHECK(!*slot == !splay_tree_lookup(tree, key));
        if (!*slot) {
            *slot = names[i];
            splay_tree_insert(tree, key, (splay_tree_value)names[i]);
            fibheap_insert(heap, key, names[i]);
        }
    }
    while (!fibheap_empty(heap)) {
        char *name = fibheap_extract_min(heap);
        splay_tree_node least = splay_tree_min(tree);
        CHECK((char *)least->value == name && htab_find(table, name) == name);
        splay_tree_remove(tree, least->key);
        htab_remove_elt(table, name);
    }
    CHECK(htab_elements(table) == 0);
}

static void digest(void)
{
    uint32_t md5[4], sha1[5], sum = 0;
    md5_buffer("abc", 3, md5);
    sha1_buffer("abc", 3, sha1);
    CHECK(md5[0] == 0x98500190 && md5[3] == 0x727fe128);
    CHECK(sha1[0] == 0x363e99a9 && sha1[4] == 0x9dd8d09c);
    for (int i = 0; i < 4; i++) {
        md5_buffer((char *)text, SIZE - i, md5);
        sha1_buffer((char *)text, SIZE - i, sha1);
        sum += md5[i] ^ sha1[i];
    }
    printf("%x\n", sum);
    CHECK(sum == 0x18055e98);
}

int main(void)
{
    make_text(text, SIZE);
    demangle();
    match();
    collect();
    digest();
}
