/* Puts AUX.rtlbe.json together.  Each function becomes one line of text as soon as it is done, so
   that no tree outlives its function and the shadow process has only bytes to send.  */
#include "gcc/gcc.h"
#include "langhooks.h"
#include "opts.h"
#include "plugin-version.h"
#include "profile.h"
#include "toplev.h"

#include "gcc/internals/internals.h"
#include "gcc/frame/frame.h"
#include "gcc/record/parts.h"
#include "gcc/shadow.h"

/* docs/report.md says which changes need a new one.  */
enum { RECORD_VERSION = 1 };

function_page page;
notebook own_notebook;

static json::array *shadowed_functions;
static vec<traffic> gcc_traffic; /* By function, where ira is shadowed.  */

void set_location(json::object *object, const char *key, location_t where)
{
    expanded_location at = expand_location(where);
    if (LOCATION_LOCUS(where) <= BUILTINS_LOCATION || !at.file)
        return;
    bool known;
    unsigned &file = page.file_numbers->get_or_insert(at.file, &known);
    if (!known) {
        file = page.files.length();
        page.files.safe_push(at.file);
    }
    json::array *triple = add_array(object, key);
    for (long number : {long(file), long(at.line), long(at.column)})
        triple->append(json_count(number));
}

void record_begin_function(void)
{
    tree decl = current_function_decl;
    delete page.object;
    page.object = new json::object;
    page.remarks = add_array(page.object, "remarks");
    page.assembly = nullptr;
    page.frame_base = nullptr;
    page.has_frameless_code = false;
    page.files.truncate(0);
    delete page.file_numbers;
    page.file_numbers = new hash_map<nofree_string_hash, unsigned>;
    set_location(page.object, "location", DECL_SOURCE_LOCATION(decl));
    set_location(page.object, "end", cfun->function_end_locus);
    /* Without a profile, a function that is marked cold has a count too.  */
    profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count.ipa();
    if (profile_info && calls.initialized_p())
        page.object->set("calls", json_count(calls.to_gcov_type()));
    if (options.mode[PASS_IRA] == RUN_SHADOW)
        gcc_traffic.safe_push({});
}

void record_after_allocation(void)
{
    if (options.mode[PASS_IRA] == RUN_SHADOW && !in_shadow_process())
        gcc_traffic.last() = measure_traffic();
}

static void set_retreats(json::object *entry, const pass_record *record)
{
    json::array *retreats = nullptr;
    for (int kind = 0; kind < RETREAT_COUNT; kind++) {
        if (!record->retreats[kind])
            continue;
        retreats = retreats ? retreats : add_array(entry, "retreats");
        json::object *retreat = add_object(retreats);
        retreat->set("kind", json_text(retreat_names[kind].key));
        retreat->set("text", json_text(retreat_names[kind].text));
        retreat->set("times", json_count(record->retreats[kind]));
    }
}

static void set_passes(json::object *passes, const function_record *function)
{
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        json::object *entry = add_object(passes, pass_table[pass].name);
        entry->set("taken", json_flag(function->pass[pass].taken));
        set_retreats(entry, &function->pass[pass]);
    }
}

static void set_frame(json::object *entry)
{
    poly_int64 size = cfun->machine->frame.frame_size;
    entry->set("bytes", json_count(size.coeffs[0] - size.coeffs[1]));
    entry->set("vectors", json_real(double(size.coeffs[1]) / 16));
    entry->set("dynamic", json_flag(cfun->calls_alloca));
    entry->set("frame_pointer", json_flag(frame_pointer_needed));
    entry->set("shrink_wrapped", json_flag(crtl->shrink_wrapped || page.has_frameless_code));
    entry->set("saves_wrapped", json_flag(crtl->shrink_wrapped_separate));
    json::array *saved = add_array(entry, "saved");
    PLACE_EACH (regno, frame_saved_registers())
        saved->append(json_text(reg_names[regno]));
}

void record_end_function(const function_record *function)
{
    tree decl = current_function_decl;
    page.object->set("symbol", json_text(function_symbol(decl)));
    page.object->set("name", json_text(lang_hooks.decl_printable_name(decl, 1)));
    set_passes(add_object(page.object, "passes"), function);
    set_frame(add_object(page.object, "frame"));
    json::array *files = add_array(page.object, "files");
    for (const char *file : page.files)
        files->append(json_path(file));

    append_text(&own_notebook.functions, own_notebook.functions.is_empty() ? "\n" : ",\n");
    json_write(&own_notebook.functions, page.object);
    page.object = nullptr;
    arena_reset(&page.scratch);
}

static void set_text(json::object *entry, const char *key, const run_result *run, unsigned index)
{
    const function_record *function = &(*run->functions)[index];
    add_code_lines(add_array(entry, key), run->text.begin() + function->text_start,
                   run->text.begin() + function->text_end);
}

static void set_traffic(json::object *entry, const traffic &measured)
{
    entry->set("spills", json_count(measured.spills));
    entry->set("reloads", json_count(measured.reloads));
    entry->set("cost", json_real(measured.cost));
}

void record_shadow_run(const run_result *real, const run_result *ours)
{
    own_notebook.functions = ours->notes.functions;
    shadowed_functions = new json::array;
    for (unsigned i = 0; i < ours->functions->length(); i++) {
        const function_record *function = &(*ours->functions)[i];
        json::object *entry = add_object(shadowed_functions);
        entry->set("symbol", json_text(function->symbol));
        set_text(entry, "gcc", real, i);
        set_text(entry, "rtlbe", ours, i);
        if (i < gcc_traffic.length())
            set_traffic(add_object(entry, "gcc_traffic"), gcc_traffic[i]);
        json::object *mismatches = add_object(entry, "mismatches");
        for (int pass = 0; pass < PASS_COUNT; pass++)
            if (function->pass[pass].mismatch[0])
                mismatches->set(pass_table[pass].name, json_text(function->pass[pass].mismatch));
    }
}

static void add_globs(json::array *list, const char *argument, const vec<function_glob> &globs)
{
    for (const function_glob &glob : globs) {
        json::object *entry = add_object(list);
        entry->set("argument", json_text(argument));
        entry->set("pattern", json_text(glob.pattern));
        entry->set("matched", json_flag(glob.matched));
    }
}

static json::value *describe_unit(void)
{
    json::object *unit = new json::object;
    unit->set("rtlbe", json_text(rtlbe_version));
    unit->set("compiler", json_text(ACONCAT(("GCC ", gcc_version.basever, nullptr))));
    unit->set("language", json_text(lang_hooks.name));
    unit->set("directory", json_path(getpwd() ? getpwd() : "."));
    unit->set("input", json_path(in_lto_p ? dump_base_name : main_input_filename));
    bool defers = flag_generate_lto && (in_lto_p || !flag_fat_lto_objects);
    unit->set("stage", json_text(defers ? "lto-compile" : in_lto_p ? "lto-link" : "compile"));
    json::array *flags = add_array(unit, "options");
    for (const char *text : option_texts())
        flags->append(json_text(text));
    json::object *modes = add_object(unit, "modes");
    json::array *order = add_array(unit, "passes");
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        modes->set(pass_table[pass].name, json_text(mode_names[options.mode[pass]]));
        order->append(json_text(pass_table[pass].name));
    }
    json::array *globs = add_array(unit, "globs");
    if (!defers) {
        add_globs(globs, "only", options.only);
        add_globs(globs, "skip", options.skip);
    }
    return unit;
}

/* The format and the version come first, so that they can be read even if the rest is cut off.  */
static void compose(vec<char> *text)
{
    append_text(text, words(&page.scratch, "{\"format\": \"rtlbe-record\", \"version\": %d,\n",
                            RECORD_VERSION));
    append_text(text, "\"unit\": ");
    json_write(text, describe_unit());
    if (shadowed_functions) {
        append_text(text, ",\n\"shadow\": ");
        json_write(text, shadowed_functions);
    }
    append_text(text, ",\n\"functions\": [");
    text->safe_splice(own_notebook.functions);
    append_text(text, "\n]}\n");
}

void record_begin_unit(void *, void *)
{
    if (wants_side_files())
        remove_old_side_file(".rtlbe.json");
}

void record_finish(void)
{
    if (!wants_side_files())
        return;
    auto_vec<char> text;
    compose(&text);
    /* A file left from an earlier compilation would pass for this one's.  */
    const char *name = ACONCAT((aux_base_name, ".rtlbe.json", nullptr));
    if (seen_error() || werrorcount || !write_side_file(name, text))
        unlink(name);
}
