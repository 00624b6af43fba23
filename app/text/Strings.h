#pragma once

#include <QObject>

#include <span>
#include <utility>

namespace sf {

/// For code outside a QObject.
inline QString tr(const char* text)
{
    return QObject::tr(text);
}

inline QString stringOf(std::string_view utf8)
{
    return QString::fromUtf8(utf8);
}

/// The name of an enumerator, where `names` lists them all in order.
inline QString nameIn(std::span<const std::string_view> names, auto choice)
{
    return stringOf(names[std::to_underlying(choice)]);
}

inline QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace sf
