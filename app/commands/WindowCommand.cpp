#include "commands/Commands.h"
#include "session/Autosave.h"
#include "shell/MainWindow.h"

#include <iostream>

namespace sf {
namespace {

/// A shared room restores the player's position, so --look and --by wait until it has.
void turnOnArrival(const Options& options, Session& session, Commands commands)
{
    auto* once = new QObject(&session);
    QObject::connect(&session, &Session::changed, once, [&, once, commands] {
        if (session.state() == Session::State::Joining)
            return;
        if (session.state() == Session::State::Joined) {
            const AvatarPose& pose = commands.runtime().player().pose().avatar;
            commands.travelTo(
                turnedAsAsked({.at = flat(pose.feet), .heading = pose.heading, .y = pose.feet.y},
                              commands.runtime().world(), options),
                options.look);
        }
        session.disconnect(once);
    });
}

/// Hosts or joins, if the command line says to.
Outcome<> enterRoom(const Launch& launch, Session& session, Commands commands)
{
    const Options& options = launch.options;
    if (!options.join && !options.host)
        return {};
    const JoinOptions entry{.at = options.at ? launch.runtime.startAt : std::nullopt,
                            .clock = launch.runtime.clock};
    if (options.look || options.by)
        turnOnArrival(options, session, commands);
    if (options.acceptsWorld)
        session.acceptWorldsUnasked();
    if (options.join)
        return addressOf(options).transform(
            [&](const Address& address) { session.join(address, entry); });
    return session
        .host({options.listen.value_or(QHostAddress::LocalHost), options.port,
               stringOf(options.password), options.plainAllowed},
              entry)
        .transform([&] {
            std::cout << "Hosting at " << session.address().toStdString() << '\n' << std::flush;
        })
        .transform_error([](const QString& message) { return Failure{BadUsage, message}; });
}

/// With --join or --host, the options take effect only once the player is in that room.
std::optional<Place> soloStartOf(const Launch& launch, const SavedGame& saved)
{
    const Options& options = launch.options;
    std::optional<Place> place = saved.placeIn(*launch.world);
    if (options.join || options.host)
        return place;
    return place && !options.at ? turnedAsAsked(*place, *launch.world, options)
                                : launch.runtime.startAt;
}

/// Whoever says what to open, where or as whom has no need to be asked.
bool saysWhatToDo(const Options& options)
{
    return options.layout || options.host || options.join || options.at || options.by ||
           options.look || options.diagnostics || !options.file.empty() || !options.world.empty() ||
           !options.name.empty();
}

} // namespace

Outcome<> runWindow(const Launch& launch, const Graphics& graphics)
{
    const Options& options = launch.options;
    QStringList messages;
    const SettingsFile settingsFile;
    const SaveFile saveFile(*launch.world);
    const bool firstStart = !settingsFile.exists();
    const Settings stored = settingsFile.read(messages);
    const SavedGame saved = saveFile.read(messages);

    Settings settings = stored;
    settings.welcomeDue = (firstStart || stored.welcomeDue) && !saysWhatToDo(options);
    // Someone whose first start joins a room has been invited to play.
    const bool plays = settings.welcomeDue || (firstStart && options.join);
    settings.layout = options.layout.value_or(plays ? Layout::Play : settings.layout);
    settings.preferences.rename(stringOf(options.name));
    RuntimeOptions runtime = launch.runtime;
    runtime.preset = options.quality.value_or(settings.preset);
    runtime.playerName = settings.preferences.name.toStdString();
    runtime.startAt = soloStartOf(launch, saved);

    MainWindow window(launch.world, runtime, graphics, settings, options.size);
    window.author().files().follow(launch.files);
    window.game().commands().restore(saved);

    // --quality and --name are for one run, and do not replace the user's choice.
    const auto settingsToKeep = [&] {
        Settings now = window.settings();
        if (now.preset == options.quality)
            now.preset = stored.preset;
        if (now.preferences.name == settings.preferences.name)
            now.preferences.name = stored.preferences.name;
        return now;
    };
    Autosave autosave(settingsFile, settingsToKeep, saveFile, window.game().runtime(), stored);
    QObject::connect(&window, &MainWindow::closing, &autosave, &Autosave::finish);
    Session& session = window.session();
    QObject::connect(&session, &Session::leaving, &autosave, &Autosave::leaveGame);
    QObject::connect(&session, &Session::entered, &autosave, &Autosave::resume);

    const auto tell = [&](const QString& message) {
        qWarning("%s", qUtf8Printable(message));
        window.announce(message);
    };
    std::ranges::for_each(messages, tell);
    QObject::connect(&session, &Session::failed, tell);
    QObject::connect(&session, &Session::refused,
                     [](const QString& message) { qWarning("%s", qUtf8Printable(message)); });
    // Each later write would run into the same trouble.
    QObject::connect(&autosave, &Autosave::failed, [&](const QString& message) {
        if (!messages.contains(message))
            tell(messages.emplace_back(message));
    });
    if (const Outcome<> entered = enterRoom(launch, session, window.game().commands()); !entered)
        return entered;

    window.qa().captures().keepHistory();
    if (!options.file.empty())
        window.qa().load(stringOf(options.file), options.process, options.seek);
    window.announce(graphics.fallback);
    if (firstStart && options.join && options.name.empty())
        window.announce(tr("Choose your name and look on the menu's Avatar page."));
    window.mentionSoftwareRenderer();
    window.showDiagnostics(options.diagnostics);
    window.show();
    if (settings.welcomeDue)
        window.showWelcome();
    QApplication::exec();
    return {};
}

} // namespace sf
