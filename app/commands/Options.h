#pragma once

#include "analysis/Comparison.h"
#include "base/Result.h"
#include "net/Address.h"
#include "profiling/Profiler.h"
#include "storage/Layout.h"
#include "viewport/Graphics.h"

#include <QSize>

namespace sf {

enum ExitStatus : int { Fine = 0, CheckFailed = 1, BadUsage = 2 };

/// Why a command stopped. The message finishes the line "steadyframe: ".
struct Failure {
    ExitStatus status;
    QString message;
};

template <typename T = void>
using Outcome = std::expected<T, Failure>;

inline std::unexpected<Failure> badUsage(QAnyStringView message)
{
    return std::unexpected(Failure{BadUsage, message.toString()});
}

inline std::unexpected<Failure> checkFailed(QAnyStringView message)
{
    return std::unexpected(Failure{CheckFailed, message.toString()});
}

/// How long each run of `compare --run` is, by default.
constexpr double kPairedRunSeconds = 3;

constexpr double kSoakSeconds = 1800;

/// The command line, checked as far as it can be without the world.
struct Options {
    enum class Command {
        Window,
        Shot,
        Census,
        Bench,
        Bots,
        Probe,
        Soak,
        Profile,
        Report,
        Compare,
        Gate,
        Export,
        Check,
        New,
        Upgrade,
        Pack
    };

    Command command = Command::Window;
    std::string world; ///< Empty for the island.
    bool outsideAllowed = false;
    std::optional<std::string> at;
    std::optional<std::string> by;
    std::optional<Orbit> look;
    std::optional<float> hour;
    std::optional<std::size_t> weather; ///< In `kWeathers`.
    std::optional<Preset> quality;
    FeatureSet without;
    std::optional<QSize> size;
    std::optional<RenderMode> renderMode;
    std::optional<GraphicsApi> graphics;
    std::optional<Layout> layout;
    std::string name; ///< Empty for the one in the settings.
    bool diagnostics = false;
    bool timesPasses = false;
    bool json = false;

    std::string picture; ///< Where `shot` saves.
    bool wholeWindow = false;
    bool allPanels = false;

    std::string route; ///< What `bench` plays; empty for the world's first route.
    std::optional<double> seconds;
    std::string capture;
    std::optional<Injection> injection;

    FeatureSet only; ///< For `profile`; empty for all.
    int cycles = ProfilerRules().cycles;

    bool warmUp = true; ///< For `probe`.
    bool countsOnly = false;

    std::string file;      ///< A capture or a log to read; with `runBoth`, a program.
    std::string otherFile; ///< What it is compared with.
    std::string output;
    std::string html;
    std::string process;
    double threshold = kUsualThreshold;
    bool runBoth = false;
    std::size_t mostPairs = 16;
    std::vector<std::string> benchArguments; ///< As typed, to pass on to both programs.

    std::vector<std::string> before; ///< Files and folders, in place of `file` and `otherFile`.
    std::vector<std::string> after;
    std::optional<Seconds> from; ///< The range that `report` and `export` take.
    std::optional<Seconds> to;
    std::optional<Seconds> seek; ///< Where the window's playhead starts.

    /// For `gate`, whose plan is `file`.
    struct Gate {
        std::string junit;
        std::string markdown;
        std::string history;
        std::string build; ///< Empty for the name that the captures give.
        std::string baseline;
        bool startBaseline = false;
        std::string keep;
        std::string program; ///< Empty for this one.
        std::vector<std::string> only;
        bool dryRun = false;
    } gate;

    bool strict = false;     ///< For `check`.
    bool fromIsland = false; ///< For `new`.

    bool host = false;
    std::optional<QHostAddress> listen;
    quint16 port = kUsualPort;
    std::optional<QUrl> join;
    std::string password;
    std::string trust; ///< A file of certificates.
    std::string code;
    bool plainAllowed = false;
    bool acceptsWorld = false;
    int bots = 0;
    Seed seed = 0; ///< Of the bots, as are the next three.
    bool anyWorld = false;
    int delayMs = 0;
    int jitterMs = 0;

    double secondsOrDefault() const { return seconds.value_or(20); }

    /// Of the picture, for the commands that have no window of their own.
    QSize sizeOrDefault() const { return size.value_or(QSize(1280, 720)); }
};

/// Reads one of `bench`'s flags, such as "--size=640x360", into `options`.
Result<> parseBenchFlag(const std::string& flag, Options& options);

/// After help, the version or a mistake, this has printed it and gives the status to exit with.
std::expected<Options, ExitStatus> parseOptions(int count, char** arguments);

} // namespace sf
