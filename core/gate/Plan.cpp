#include "gate/Plan.h"

#include "world/reading/TomlTable.h"

namespace sf::gate {
namespace {

using reading::TomlTable;

constexpr std::size_t kLongestName = 80;
constexpr std::size_t kLongestPath = 4096;
constexpr std::size_t kMostRuns = 200;
constexpr int kMostRepeats = 100;
constexpr int kMostBotsInPlan = 10'000; // The room's own limit is checked with the flags.

/// As it was written, which a float would not keep.
double exactNumber(const TomlTable& table, std::string_view key, reading::Range range)
{
    const float checked = table.number(key, range);
    return table.toml()[key].value_or(static_cast<double>(checked));
}

Metric metricIn(const TomlTable& limits, const std::string& key)
{
    const std::optional<Metric> metric = Metric::named(key);
    if (limits.hasTable(key) && key.ends_with("_p99"))
        limits.refuse(key, "a key cannot hold a dot; write '{}_9'", key);
    if (metric)
        return *metric;
    if (limits.hasTable(key))
        limits.refuse(key, "'{0}' is no limit; those of a place go in places.{0}", key);
    const std::string suggestion = Metric::named(key + "_max")
                                       ? formatted("; did you mean '{0}_max' or '{0}_mean'?", key)
                                       : suggestionFor(key, Metric::usualKeys());
    limits.refuse(key, "there is no limit named '{}'{}", key,
                  suggestion.empty()
                      ? "; limits are avg_fps, low_1_percent_fps, hitches, hitches_per_minute, "
                        "hitch_ms_per_s, and a capture's column with _mean, _p1 to _p99, _p99_9, "
                        "_max or _total"
                      : suggestion);
}

/// Each replaces one of the same key and place.
void readLimits(const TomlTable& table, const std::string& place, std::vector<Limit>& limits)
{
    for (const std::string& key : table.keys()) {
        Limit limit{metricIn(table, key), place, exactNumber(table, key, {0, 1e12F}),
                    table.sourceOf(key)};
        std::erase_if(limits, [&](const Limit& other) {
            return other.metric.key() == key && sameName(other.place, place);
        });
        limits.push_back(std::move(limit));
    }
}

void readAllLimits(const TomlTable& table, std::vector<Limit>& limits)
{
    if (const std::optional<TomlTable> overall = table.table("limits", "the limits"))
        readLimits(overall->unlogged(), {}, limits);
    if (const std::optional<TomlTable> logged = table.table("places", "the places")) {
        const TomlTable places = logged->unlogged();
        for (const std::string& place : places.keys()) {
            if (place.empty())
                places.refuse(place, "a place needs a name that is not empty");
            readLimits(*places.table(place, "a place's limits"), place, limits);
        }
    }
    std::ranges::stable_sort(limits, {}, [](const Limit& limit) {
        return std::tuple(limit.place, limit.source.line, limit.source.column);
    });
}

/// Lays what a table gives over `run`.
void readSettings(const TomlTable& table, PlannedRun& run)
{
    const auto setting = [&](std::string_view key) {
        const std::string value = table.words(key, kLongestPath);
        if (value.contains('\0'))
            table.refuse(key, "'{}' cannot hold a null character", key);
        return Setting{value, table.sourceOf(key)};
    };
    if (table.has("route"))
        run.route = setting("route");
    if (table.has("world"))
        run.world = setting("world");
    for (const char* key : {"quality", "size", "time", "graphics", "inject"}) {
        if (table.has(key))
            run.flags[key] = setting(key);
    }
    if (table.has("without"))
        run.flags["without"] = {listed(table.texts("without")), table.sourceOf("without")};
    if (table.has("bots")) {
        run.flags["bots"] = {std::to_string(table.whole("bots", 0, kMostBotsInPlan)),
                             table.sourceOf("bots")};
    }
    if (table.has("seconds"))
        run.seconds = exactNumber(table, "seconds", {0.1F, 3600});
    if (table.has("threshold"))
        run.threshold = exactNumber(table, "threshold", {0, 1000}) / 100;
    run.repeats = static_cast<int>(table.whole("repeats", 1, kMostRepeats, run.repeats));
    run.warmUp = table.flag("warm_up", run.warmUp);
    readAllLimits(table, run.limits);
}

void nameRun(const TomlTable& table, PlannedRun& run, std::span<const PlannedRun> others)
{
    const auto namesake = [&] {
        return std::ranges::find(others, run.folderName(), &PlannedRun::folderName);
    };
    if (table.has("name")) {
        run.name = table.words("name", kLongestName);
        if (namesake() != others.end())
            table.refuse("name", "there is already a run named \"{}\"", namesake()->name);
        return;
    }
    std::string usual = FilePath(run.route.value).stem();
    if (const auto quality = run.flags.find("quality"); quality != run.flags.end())
        usual += ' ' + quality->second.value;
    if (usual.size() > kLongestName)
        usual = "run";
    run.name = usual;
    for (int number = 2; namesake() != others.end(); ++number)
        run.name = formatted("{} {}", usual, number);
}

void readTop(const TomlTable& top, Plan& plan)
{
    if (!top.hasNumber("format"))
        top.refuse("format", "a plan needs 'format = {}', with no quotes", Plan::kFormat);
    if (const std::int64_t format = top.whole("format", 1, INT_MAX); format > Plan::kFormat) {
        throw Error("{}: it has format {}, and this Steadyframe reads up to {}",
                    top.sourceOf("format").text(), format, Plan::kFormat);
    }
    plan.name = top.words("name", kLongestName, plan.name);
    if (top.has("baseline"))
        plan.baseline = plan.folder / top.words("baseline", kLongestPath);
    PlannedRun defaults;
    if (const std::optional<TomlTable> table = top.table("defaults", "[defaults]"))
        readSettings(*table, defaults);
    for (const TomlTable& table : top.tables("run", "a run", kMostRuns)) {
        PlannedRun run = defaults;
        readSettings(table, run);
        if (run.route.value.empty())
            table.refuse("route", "a run needs 'route'");
        nameRun(table, run, plan.runs);
        plan.runs.push_back(std::move(run));
    }
    if (plan.runs.empty())
        top.refuse("run", "a plan needs at least one [[run]]");
}

} // namespace

std::string PlannedRun::folderName() const
{
    std::string folder;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= 0x80 || std::isalnum(byte) != 0)
            folder += byte >= 0x80 ? letter : static_cast<char>(std::tolower(byte));
        else if (!folder.empty() && !folder.ends_with('-'))
            folder += '-';
    }
    if (folder.ends_with('-'))
        folder.pop_back();
    return folder.empty() ? "run" : folder;
}

std::string PlannedRun::setup() const
{
    std::string line = "route " + route.value;
    if (world)
        line += ", world " + world->value;
    for (const auto& [flag, setting] : flags)
        line += formatted(", {} {}", flag, setting.value);
    return seconds ? formatted("{}, {:g} s", line, *seconds) : line;
}

Result<Plan> readPlan(std::string_view text, const FilePath& file)
{
    if (text.size() > Plan::kLargestFile)
        return std::unexpected(
            formatted("{}: a plan may hold {} KiB", file.text(), Plan::kLargestFile >> 10));
    try {
        const toml::table document = toml::parse(text, file.text());
        return attempt([&] {
            Plan plan{file.stem(), file.folder()};
            TomlTable(document, "a plan").read([&](const TomlTable& top) { readTop(top, plan); });
            return plan;
        });
    } catch (const toml::parse_error& error) {
        const Source source{file.text(), static_cast<int>(error.source().begin.line)};
        return std::unexpected(Problem{source, std::string(error.description())}.text());
    } catch (const reading::ParseError& error) {
        std::string lines;
        for (const Problem& problem : error.problems)
            lines += (lines.empty() ? "" : "\n") + problem.text();
        return std::unexpected(lines);
    }
}

} // namespace sf::gate
