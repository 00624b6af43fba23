#include "storage/Settings.h"

#include "base/Text.h"
#include "storage/SetAside.h"

#include <QFile>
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

/// A file with no keys for fighting has Wave and Journal where Potion and Strike belong, unless the
/// player has moved them.
bool outgrown(const QSettings& file, Action action, quint32 code)
{
    const auto usual = [](Action other) { return Bindings().keyFor(other).code; };
    return !file.contains("keys/strike") &&
           ((action == Action::Wave && code == usual(Action::Potion)) ||
            (action == Action::Journal && code == usual(Action::Strike)));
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
    for (std::size_t action = 0; action < kBindableNames.size(); ++action) {
        const QStringList key = file.value(keyIn("keys", kBindableNames[action])).toStringList();
        if (key.size() == 2 && key[0].toUInt() > 0 &&
            !outgrown(file, static_cast<Action>(action), key[0].toUInt()))
            read.bindings.bind(static_cast<Action>(action), {key[0].toUInt(), key[1]});
    }
    read.mouseSpeed = number(file.value("controls/mouse_speed"), Preferences::kSlowestMouse,
                             Preferences::kFastestMouse, read.mouseSpeed);
    read.invertLook = file.value("controls/invert_look").toBool();
    read.volume = number(file.value("sound/volume"), 0, 100, read.volume);
    read.knowsControls = file.value("told/controls").toBool();
    return read;
}

void writePreferences(QSettings& file, const Preferences& preferences)
{
    file.setValue("avatar/name", preferences.name);
    for (std::size_t part = 0; part < Look::kPartNames.size(); ++part)
        file.setValue(keyIn("avatar", Look::kPartNames[part]),
                      QString::fromUtf8(preferences.look.dye(part).name));
    for (std::size_t action = 0; action < kBindableNames.size(); ++action) {
        const Key& key = preferences.bindings.keyFor(static_cast<Action>(action));
        file.setValue(keyIn("keys", kBindableNames[action]),
                      QStringList{QString::number(key.code), key.name});
    }
    file.setValue("controls/mouse_speed", preferences.mouseSpeed);
    file.setValue("controls/invert_look", preferences.invertLook);
    file.setValue("sound/volume", preferences.volume);
    file.setValue("told/controls", preferences.knowsControls);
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

} // namespace

SettingsFile::SettingsFile()
    : SettingsFile(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
                   "/steadyframe/settings.ini")
{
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
    messages << setAside(m_path, QObject::tr("it has lines that are not settings"));
    return !QFile::exists(m_path);
}

Settings SettingsFile::read(QStringList& messages) const
{
    Settings settings;
    if (!clearDamage(messages))
        return settings;
    QSettings file(m_path, QSettings::IniFormat);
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
    return settings;
}

void SettingsFile::write(const Settings& settings, QStringList& messages) const
{
    if (!clearDamage(messages))
        return;
    QSettings file(m_path, QSettings::IniFormat);
    if (file.value("format").toInt() > kFormat) {
        messages << leftAlone(m_path);
        return;
    }
    file.setValue("format", kFormat);
    file.setValue("window/layout",
                  QString::fromUtf8(kLayoutNames[std::to_underlying(settings.layout)]));
    for (std::size_t layout = 0; layout < kLayouts.size(); ++layout)
        file.setValue(keyIn("docks", kLayoutNames[layout]), settings.docks[layout]);
    file.setValue("window/geometry", settings.geometry);
    file.setValue("window/dark_theme", settings.darkTheme);
    file.setValue("quality/preset",
                  QString::fromUtf8(kPresetNames[std::to_underlying(settings.preset)]));
    file.setValue("quality/frame_cap", settings.frameCap);
    file.setValue("told/software_renderer", settings.toldOfSoftwareRenderer);
    file.setValue("captures/save_on_spike", settings.saveOnSpike);
    file.setValue("worlds/recent", settings.recentWorlds);
    writeBookmarks(file, settings.bookmarks);
    writePreferences(file, settings.preferences);
    file.sync();
    if (file.status() == QSettings::AccessError)
        messages << QObject::tr("The settings cannot be saved to %1.").arg(m_path);
}

} // namespace sf
