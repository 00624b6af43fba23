#include "author/panels/ValueText.h"

#include "text/Strings.h"

#include <QRegularExpression>

namespace sf {

QString shownAs(const Value& value)
{
    const QString toml = stringOf(value.type == Value::Type::Text ? value.text : value.toml());
    return value.isList() && value[0].type == Value::Type::Number ? toml.sliced(1, toml.size() - 2)
                                                                  : toml;
}

Result<Value> typedAs(const Value& before, const QString& typed)
{
    const std::string text = typed.trimmed().toStdString();
    const bool bracketed = text.starts_with('[') || text.starts_with('{');
    const Result<Value> asToml = attempt([&] { return Value::parse(text); });
    if (before.type == Value::Type::Text)
        return bracketed && asToml ? *asToml : Value::of(typed.toStdString());
    if (before[0].type == Value::Type::Number && !bracketed) {
        static const QRegularExpression gaps("[\\s,;]+");
        return attempt([&] {
            return Value::parse(
                '[' + typed.split(gaps, Qt::SkipEmptyParts).join(", ").toStdString() + ']');
        });
    }
    if (before.type == Value::Type::Number && !asToml) {
        bool isNumber = false;
        const double number = QString(typed).replace(',', '.').toDouble(&isNumber);
        // 1,000 is a thousand to some, and one to others.
        static const QRegularExpression grouped(",\\d{3}$");
        if (isNumber && !typed.contains(grouped))
            return Value{Value::Type::Number, number};
    }
    return asToml || bracketed ||
                   !(before.isList() || std::isalpha(static_cast<unsigned char>(text.front())))
               ? asToml
               : Value::of(text);
}

} // namespace sf
