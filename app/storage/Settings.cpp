#include "storage/Settings.h"

#include "base/Text.h"

#include <QStandardPaths>

namespace sf {
namespace {

constexpr int kHighestFrameCap = 1000;

template <typename Enum>
Enum chosen(const QVariant& value, std::span<const std::string_view> names, Enum otherwise)
{
    return choiceNamed<Enum>(names, value.toString().toStdString()).value_or(otherwise);
}

QString docksKey(std::size_t layout)
{
    return "docks/" + QString::fromUtf8(kLayoutNames[layout]);
}

} // namespace

SettingsFile::SettingsFile()
    : SettingsFile(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
                   "/steadyframe/settings.ini")
{
}

SettingsFile::SettingsFile(const QString& path) : m_file(path, QSettings::IniFormat) {}

Settings SettingsFile::read() const
{
    Settings settings;
    settings.layout = chosen(m_file.value("window/layout"), kLayoutNames, settings.layout);
    for (std::size_t layout = 0; layout < kLayouts.size(); ++layout)
        settings.docks[layout] = m_file.value(docksKey(layout)).toByteArray();
    settings.geometry = m_file.value("window/geometry").toByteArray();
    settings.darkTheme = m_file.value("window/dark_theme", settings.darkTheme).toBool();
    settings.preset = chosen(m_file.value("quality/preset"), kPresetNames, settings.preset);
    settings.frameCap = std::clamp(m_file.value("quality/frame_cap").toInt(), 0, kHighestFrameCap);
    settings.toldOfSoftwareRenderer = m_file.value("told/software_renderer").toBool();
    return settings;
}

void SettingsFile::write(const Settings& settings)
{
    if (m_file.value("format").toInt() > kFormat) {
        qWarning("%s is from a newer Steadyframe, so it is left as it is",
                 qUtf8Printable(m_file.fileName()));
        return;
    }
    m_file.setValue("format", kFormat);
    m_file.setValue("window/layout",
                    QString::fromUtf8(kLayoutNames[std::to_underlying(settings.layout)]));
    for (std::size_t layout = 0; layout < kLayouts.size(); ++layout)
        m_file.setValue(docksKey(layout), settings.docks[layout]);
    m_file.setValue("window/geometry", settings.geometry);
    m_file.setValue("window/dark_theme", settings.darkTheme);
    m_file.setValue("quality/preset",
                    QString::fromUtf8(kPresetNames[std::to_underlying(settings.preset)]));
    m_file.setValue("quality/frame_cap", settings.frameCap);
    m_file.setValue("told/software_renderer", settings.toldOfSoftwareRenderer);
    m_file.sync();
    if (m_file.status() == QSettings::AccessError)
        qWarning("cannot save the settings to %s", qUtf8Printable(m_file.fileName()));
}

} // namespace sf
