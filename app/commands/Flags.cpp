#include "commands/Flags.h"

#include <QRegularExpression>

namespace sf {
namespace {

constexpr int kSmallestSide = 64;
constexpr int kLargestSide = 8192;
constexpr double kLongestBenchSeconds = 3600;

/// Adds an option whose text `parse` turns into a value, or into nothing if it is not `expected`.
template <typename T, typename Parse>
CLI::Option* addParsed(CLI::App& app, const std::string& flag, std::optional<T>& target,
                       const std::string& expected, const Parse& parse)
{
    return app.add_option_function<std::string>(flag, [=, &target](const std::string& text) {
        target = parse(text);
        if (!target)
            throw CLI::ValidationError(flag, formatted("\"{}\" is not {}", text, expected));
    });
}

template <typename Enum>
void addChoice(CLI::App& app, const std::string& flag, std::optional<Enum>& target,
               std::span<const std::string_view> names, const std::string& help)
{
    const auto parse = [names](const std::string& text) { return choiceNamed<Enum>(names, text); };
    addParsed(app, flag, target, "one of " + listed(names), parse)
        ->description(help + ": " + listed(names))
        ->type_name("NAME");
}

std::optional<QSize> parseSize(const std::string& text)
{
    static const QRegularExpression pattern(R"(^(\d{1,5})[xX×](\d{1,5})$)");
    const QRegularExpressionMatch match = pattern.match(stringOf(text));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    const auto [shorter, longer] = std::minmax({size.width(), size.height()});
    return shorter >= kSmallestSide && longer <= kLargestSide ? std::optional(size) : std::nullopt;
}

std::optional<double> parseSeconds(const std::string& text)
{
    const double seconds = stringOf(text).toDouble();
    return seconds > 0 && seconds <= kLongestBenchSeconds ? std::optional(seconds) : std::nullopt;
}

std::optional<Orbit> parseLook(const std::string& text)
{
    const QStringList fields = stringOf(text).split(',');
    Orbit orbit;
    std::array values{0.0F, glm::degrees(orbit.pitch), orbit.distance};
    for (qsizetype index = 0; index < fields.size(); ++index) {
        bool number = false;
        const float value = fields[index].toFloat(&number);
        if (index == std::ssize(values) || !number || !std::isfinite(value))
            return std::nullopt;
        values[index] = value;
    }
    return Orbit{glm::radians(values[0]), glm::radians(values[1]), values[2]};
}

std::optional<Injection> parseInjection(const std::string& text)
{
    constexpr float kLongestMs = 5000;
    static const QRegularExpression pattern(R"(^(\w+)(?:@(.+?))?:(\d*\.?\d+)(?::(\d*\.?\d+))?$)");
    const QRegularExpressionMatch match = pattern.match(stringOf(text));
    const std::string key = match.captured(1).toStdString();
    Injection injection{.ms = match.captured(3).toFloat(),
                        .every = Seconds(match.captured(4).toDouble()),
                        .subject = match.captured(2).toStdString()};
    const Zone zone = choiceNamed<Zone>(kZoneKeys, key).value_or(Zone::None);
    if (zone == Zone::None || injection.ms > kLongestMs)
        return std::nullopt;

    // A phase may run several times in a frame, and is stalled only once.
    const auto phase = std::ranges::find(kPhases, zone, zoneOf);
    if (phase != kPhases.end() && *phase < Phase::Scene && injection.subject.empty())
        injection.phase = *phase;
    else
        injection.zone = zone;
    return injection;
}

} // namespace

void addInjectOption(CLI::App& app, Options& options)
{
    addParsed(app, "--inject", options.injection,
              "like lights:3, physics:200:5 or pass@shadow:200:5, with up to 5000 ms in one of " +
                  listed(std::span(kZoneKeys).subspan(1)),
              parseInjection)
        ->description(
            "Waste this long in a phase or a zone, each time or once every so many seconds")
        ->type_name("ZONE[@SUBJECT]:MS[:SECONDS]");
}

CLI::Option* addFeaturesOption(CLI::App& app, const std::string& flag, FeatureSet& target)
{
    const auto parse = [flag, &target](const std::string& text) {
        for (const QString& word : stringOf(text).split(',')) {
            const std::string name = word.trimmed().replace('-', '_').toStdString();
            const auto feature = choiceNamed<Feature>(kFeatureNames, name);
            if (!feature)
                throw CLI::ValidationError(
                    flag, formatted("\"{}\" is not one of {}", name, listed(kFeatureNames)));
            target |= setOf({*feature});
        }
    };
    return app.add_option_function<std::string>(flag, parse)->type_name("NAME,...");
}

void addOutsideFlag(CLI::App& app, Options& options)
{
    app.add_flag("--allow-outside", options.outsideAllowed,
                 "Let the world read files outside its folder");
}

void addWorldOption(CLI::App& app, Options& options)
{
    app.add_option("--world", options.world, "A world file or folder; by default, the island")
        ->type_name("WORLD");
    addOutsideFlag(app, options);
}

CLI::Option* addTimeOption(CLI::App& app, Options& options)
{
    return addParsed(app, "--time", options.hour, "a time of day, such as 17:30", parseHour)
        ->description("The time of day")
        ->type_name("HH:MM");
}

void addQualityOption(CLI::App& app, Options& options, const std::string& help)
{
    addChoice(app, "--quality", options.quality, kPresetNames, help);
}

void addViewOptions(CLI::App& app, Options& options)
{
    addWorldOption(app, options);
    addTimeOption(app, options);
    addQualityOption(app, options, "The quality preset");
    addFeaturesOption(app, "--without", options.without)
        ->description("Passes and techniques to leave out: " + listed(kFeatureNames));
    addParsed(
        app, "--size", options.size,
        formatted("a size such as 1280x720, with sides from {} to {}", kSmallestSide, kLargestSide),
        parseSize)
        ->description("The size in pixels")
        ->type_name("WxH");
}

void addPlaceOptions(CLI::App& app, Options& options)
{
    app.add_option("--at", options.at, "Where to stand: a place's name, or metres east and south")
        ->type_name("PLACE|X,Z|X,Y,Z");
    app.add_option("--by", options.by,
                   "Start in a vehicle: car, plane, or one of the world's own kinds")
        ->type_name("NAME");
    addParsed(app, "--look", options.look, "up to three numbers, such as 90,15,7", parseLook)
        ->description("The camera: degrees anticlockwise from north, degrees down, metres back")
        ->type_name("TURN[,PITCH[,DISTANCE]]");
}

void addLayoutOption(CLI::App& app, Options& options, const std::string& help)
{
    addChoice(app, "--layout", options.layout, kLayoutNames, help);
}

void addDrawingOptions(CLI::App& app, Options& options)
{
    addChoice(app, "--weather", options.weather, kWeatherNames, "Hold the weather");
    app.add_flag("--diag", options.diagnostics, "Show the diagnostics overlay, as F3 does");
    app.add_flag("--time-passes", options.timesPasses,
                 "Time each pass even on a software renderer, which that slows");
    addChoice(app, "--render-mode", options.renderMode, kRenderModeNames,
              "Override how the world reaches the window");
    addChoice(app, "--graphics", options.graphics, kGraphicsApiNames, "The graphics API");
}

void addSecondsOption(CLI::App& app, Options& options, const std::string& help)
{
    addParsed(app, "--seconds", options.seconds,
              formatted("a number of seconds up to {}", kLongestBenchSeconds), parseSeconds)
        ->description(help)
        ->type_name("N");
}

CLI::Option* addJoinOptions(CLI::App& app, Options& options)
{
    const auto parse = [](const std::string& text) {
        const auto url = parseRoomUrl(stringOf(text));
        return url ? std::optional(*url) : std::nullopt;
    };
    CLI::Option* join =
        addParsed(app, "--join", options.join,
                  formatted("an address such as ws://192.168.1.20:{}", kUsualPort), parse)
            ->description("The room to join")
            ->type_name("URL");
    app.add_option("--password", options.password, "The room's password")
        ->envname(kPasswordVariable)
        ->type_name("TEXT");
    app.add_option("--trust", options.trust, "A PEM certificate to trust, for wss://")
        ->needs(join)
        ->type_name("FILE");
    app.add_flag(
        "--allow-plain", options.plainAllowed,
        "Do without the tunnel where the other side has none, so that passwords can be read");
    return join;
}

void addRoomOptions(CLI::App& app, Options& options)
{
    CLI::Option* host = app.add_flag("--host", options.host, "Host a room, and play in it");
    addParsed(app, "--listen", options.listen, "an IP address",
              [](const std::string& text) { return parseListenAddress(stringOf(text)); })
        ->description("By default 127.0.0.1, for this computer only; 0.0.0.0 is every network")
        ->needs(host)
        ->type_name("ADDRESS");
    app.add_option("--port", options.port, formatted("By default, {}", kUsualPort))
        ->needs(host)
        ->type_name("N");
    CLI::Option* join = addJoinOptions(app, options)->excludes(host);
    app.add_option("--code", options.code, "An invitation, or the code that recovers an account")
        ->envname("STEADYFRAME_CODE")
        ->type_name("CODE");
    app.add_flag("--accept-world", options.acceptsWorld, "Take the room's world without asking")
        ->needs(join);
}

} // namespace sf
