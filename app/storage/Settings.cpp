#include "storage/Settings.h"

#include "platform/Keyboard.h"
#include "storage/DamagedFile.h"
#include "storage/WriteLock.h"

#include <QSettings>
#include <QStandardPaths>

namespace sf {
namespace {

constexpr int kHighestFrameCap = 1000;

template <typename Enum>
Enum chosen(const QVariant& value, std::span<const std::string_view> names, Enum otherwise)
{
    return choiceNamed<Enum>(names, value.toString().toStdString()).value_or(otherwise);
}

int number(const QVariant& value, int least, int most, int otherwise)
{
    bool valid = false;
    const int read = value.toInt(&valid);
    return valid ? std::clamp(read, least, most) : otherwise;
}

QString keyIn(const char* group, std::string_view name)
{
    return QString("%1/%2").arg(group, QString::fromUtf8(name));
}

Preferences readPreferences(const QSettings& file)
{
    Preferences read;
    // A name typed with a comma and no quotes is read as a list.
    read.rename(file.value("avatar/name").toStringList().join(", "));
    for (std::size_t part = 0; part < Look::kPartNames.size(); ++part) {
        const QString name = file.value(keyIn("avatar", Look::kPartNames[part])).toString();
        read.look.choose(part, name.toStdString());
    }
    for (const auto& [slot, name] : std::views::zip(kWearSlotNames, read.outfit))
        name = file.value(keyIn("outfit", slot)).toString().toStdString();
    for (std::size_t action = 0; action < kBindableNames.size(); ++action) {
        const QStringList key = file.value(keyIn("keys", kBindableNames[action])).toStringList();
        if (key.size() != 2 || key[0].isEmpty())
            continue;
        // Format 1 has numbers.
        const quint32 code = key[0].toUInt();
        read.bindings.bind(static_cast<Action>(action),
                           {code > 0 ? keyPositionOfXkb(code) : key[0], key[1]});
    }
    read.mouseSpeed = number(file.value("controls/mouse_speed"), Preferences::kSlowestMouse,
                             Preferences::kFastestMouse, read.mouseSpeed);
    read.graphics = chosen(file.value("quality/graphics"), kGraphicsApiNames, read.graphics);
    read.invertLook = file.value("controls/invert_look").toBool();
    read.volume = number(file.value("sound/volume"), 0, 100, read.volume);
    read.musicVolume = number(file.value("sound/music"), 0, 100, read.musicVolume);
    read.textSize =
        number(file.value("comfort/text_size"), 100, Preferences::kLargestText, read.textSize);
    read.fieldOfView = number(file.value("comfort/field_of_view"), Preferences::kNarrowestView,
                              Preferences::kWidestView, read.fieldOfView);
    read.lessMotion = file.value("comfort/less_motion").toBool();
    read.togglesRun = file.value("controls/toggle_run").toBool();
    read.togglesVehicles = file.value("controls/toggle_vehicles").toBool();
    // The first release had one card of controls, and noted only that it had been read.
    const QString onTheCard =
        file.value("told/controls").toBool() ? "walk look run jump journal map summon" : "";
    read.learnt = file.value("told/lessons", onTheCard).toString().split(' ', Qt::SkipEmptyParts);
    return read;
}

/// Every setting but the recent worlds and the bookmarks.
QVariantMap valuesOf(const Settings& settings)
{
    const Preferences& preferences = settings.preferences;
    QVariantMap values{{"window/layout", nameIn(kLayoutNames, settings.layout)},
                       {"window/geometry", settings.geometry},
                       {"window/dark_theme", settings.darkTheme},
                       {"quality/preset", nameIn(kPresetNames, settings.preset)},
                       {"quality/frame_cap", settings.frameCap},
                       {"told/software_renderer", settings.toldOfSoftwareRenderer},
                       {"quality/graphics", nameIn(kGraphicsApiNames, preferences.graphics)},
                       {"told/lessons", preferences.learnt.join(' ')},
                       {"window/welcome_due", settings.welcomeDue},
                       {"comfort/text_size", preferences.textSize},
                       {"comfort/field_of_view", preferences.fieldOfView},
                       {"comfort/less_motion", preferences.lessMotion},
                       {"controls/toggle_run", preferences.togglesRun},
                       {"controls/toggle_vehicles", preferences.togglesVehicles},
                       {"sound/music", preferences.musicVolume},
                       {"captures/save_on_spike", settings.saveOnSpike},
                       {"avatar/name", preferences.name},
                       {"controls/mouse_speed", preferences.mouseSpeed},
                       {"controls/invert_look", preferences.invertLook},
                       {"sound/volume", preferences.volume}};
    for (std::size_t layout = 0; layout < kLayouts.size(); ++layout)
        values[keyIn("docks", kLayoutNames[layout])] = settings.docks[layout];
    for (std::size_t part = 0; part < Look::kPartNames.size(); ++part)
        values[keyIn("avatar", Look::kPartNames[part])] =
            QString::fromUtf8(preferences.look.dye(part).name);
    for (const auto& [slot, name] : std::views::zip(kWearSlotNames, preferences.outfit))
        values[keyIn("outfit", slot)] = QString::fromStdString(name);
    for (std::size_t action = 0; action < kBindableNames.size(); ++action) {
        const Key& key = preferences.bindings.keyFor(static_cast<Action>(action));
        values[keyIn("keys", kBindableNames[action])] = QStringList{key.position, key.name};
    }
    return values;
}

/// Binding them one by one keeps two actions from sharing a key.
Bindings mergedBindings(const Bindings& own, Bindings stored, const Bindings& since)
{
    for (std::size_t index = 0; index < kBindableNames.size(); ++index) {
        const auto action = static_cast<Action>(index);
        if (own.keyFor(action) != since.keyFor(action))
            stored.bind(action, own.keyFor(action));
    }
    return stored;
}

/// Opening a world moves it to the front, so those opened in this window precede the old order.
QStringList mergedRecents(const QStringList& own, const QStringList& stored, QStringList since)
{
    QStringList merged;
    while (own.mid(merged.size()) != since.mid(0, own.size() - merged.size())) {
        merged << own[merged.size()];
        since.removeAll(merged.last());
    }
    merged += stored;
    merged.removeDuplicates();
    return merged.mid(0, Settings::kMostRecentWorlds);
}

QList<Bookmark> readBookmarks(QSettings& file)
{
    constexpr int kMostBookmarks = 10'000;
    QList<Bookmark> bookmarks;
    const auto figure = [&](const char* key) {
        const float value = file.value(key).toFloat();
        return std::isfinite(value) ? value : 0;
    };
    const int count = std::min(file.beginReadArray("bookmarks"), kMostBookmarks);
    for (int index = 0; index < count; ++index) {
        file.setArrayIndex(index);
        bookmarks.append({file.value("world").toString(),
                          file.value("name").toString(),
                          {figure("x"), figure("y"), figure("z")},
                          figure("turn"),
                          figure("pitch"),
                          file.value("free").toBool()});
    }
    file.endArray();
    return bookmarks;
}

void writeBookmarks(QSettings& file, const QList<Bookmark>& bookmarks)
{
    file.remove("bookmarks");
    file.beginWriteArray("bookmarks");
    int index = 0;
    for (const auto& [world, name, at, turn, pitch, free] : bookmarks) {
        file.setArrayIndex(index++);
        file.setValue("world", world);
        file.setValue("name", name);
        file.setValue("free", free);
        for (const auto& [key, value] :
             {std::pair("x", at.x), {"y", at.y}, {"z", at.z}, {"turn", turn}, {"pitch", pitch}})
            file.setValue(key, double{value});
    }
    file.endArray();
}

Settings readSettings(QSettings& file)
{
    Settings settings;
    settings.layout = chosen(file.value("window/layout"), kLayoutNames, settings.layout);
    for (std::size_t layout = 0; layout < kLayouts.size(); ++layout)
        settings.docks[layout] = file.value(keyIn("docks", kLayoutNames[layout])).toByteArray();
    settings.geometry = file.value("window/geometry").toByteArray();
    settings.darkTheme = file.value("window/dark_theme", settings.darkTheme).toBool();
    settings.preset = chosen(file.value("quality/preset"), kPresetNames, settings.preset);
    settings.frameCap = number(file.value("quality/frame_cap"), 0, kHighestFrameCap, 0);
    settings.toldOfSoftwareRenderer = file.value("told/software_renderer").toBool();
    settings.saveOnSpike = file.value("captures/save_on_spike").toBool();
    settings.recentWorlds = file.value("worlds/recent").toStringList();
    settings.bookmarks = readBookmarks(file);
    settings.preferences = readPreferences(file);
    settings.welcomeDue = file.value("window/welcome_due").toBool();
    return settings;
}

} // namespace

SettingsFile::SettingsFile()
    : SettingsFile(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
                   "/steadyframe/settings.ini")
{
}

bool SettingsFile::exists() const
{
    return QFile::exists(m_path);
}

bool SettingsFile::clearDamage(QStringList& messages) const
{
    {
        const QSettings file(m_path, QSettings::IniFormat);
        // Sections are parsed only once their keys are asked for.
        file.allKeys();
        if (file.status() != QSettings::FormatError)
            return true;
    }
    messages << setAside(m_path, tr("it has lines that are not settings"));
    return !QFile::exists(m_path);
}

Settings SettingsFile::read(QStringList& messages) const
{
    if (!clearDamage(messages))
        return {};
    QSettings file(m_path, QSettings::IniFormat);
    return readSettings(file);
}

GraphicsApi SettingsFile::graphics() const
{
    return readPreferences(QSettings(m_path, QSettings::IniFormat)).graphics;
}

bool SettingsFile::write(const Settings& settings, QStringList& messages,
                         const Settings& since) const
{
    const WriteLock lock(m_path);
    if (!clearDamage(messages))
        return false;
    QSettings file(m_path, QSettings::IniFormat);
    if (file.value("format").toInt() > kFormat) {
        messages << leftAlone(m_path);
        return false;
    }
    Settings stored = file.allKeys().isEmpty() ? since : readSettings(file);
    Bindings& bindings = stored.preferences.bindings;
    bindings = mergedBindings(settings.preferences.bindings, bindings, since.preferences.bindings);
    const QVariantMap own = valuesOf(settings);
    const QVariantMap before = valuesOf(since);
    for (const auto& [key, value] : valuesOf(stored).asKeyValueRange()) {
        const bool changed = own[key] != before[key] && !key.startsWith("keys/");
        file.setValue(key, changed ? own[key] : value);
    }
    file.setValue("format", kFormat);
    file.setValue("worlds/recent",
                  mergedRecents(settings.recentWorlds, stored.recentWorlds, since.recentWorlds));
    writeBookmarks(file, mergedBookmarks(settings.bookmarks, stored.bookmarks, since.bookmarks));
    file.sync();
    if (file.status() == QSettings::AccessError)
        messages << tr("The settings cannot be saved to %1.").arg(m_path);
    return file.status() != QSettings::AccessError;
}

} // namespace sf
