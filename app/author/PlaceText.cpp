#include "author/PlaceText.h"

#include "base/Text.h"
#include "text/Strings.h"

#include <QRegularExpression>

namespace sf {

std::expected<Place, QString> parsePlace(const World& world, const QString& text)
{
    if (const Place* place = findNamed(world.places, text.trimmed().toStdString()))
        return *place;
    static const QRegularExpression bracketed(R"(\[(.*)\])");
    const QRegularExpressionMatch inside = bracketed.match(text);
    const QStringList fields = (inside.hasMatch() ? inside.captured(1) : text).split(',');
    std::vector<float> numbers;
    for (const QString& field : fields) {
        bool isNumber = false;
        const float value = field.toFloat(&isNumber);
        if (isNumber && std::isfinite(value))
            numbers.push_back(value);
    }
    if (std::ssize(numbers) != fields.size() || numbers.size() < 2 || numbers.size() > 3) {
        return std::unexpected(QString("there is no place named \"%1\". Give X,Z or one of %2")
                                   .arg(text, listed(world.places, &Place::name).c_str()));
    }
    const Vec2 at{numbers.front(), numbers.back()};
    if (!world.bounds().overlaps({at, at})) {
        return std::unexpected(QString("%1 is outside the world, which ends %2 m from the origin")
                                   .arg(text, QString::number(world.size / 2)));
    }
    return Place{text.toStdString(), at, 0,
                 numbers.size() == 3 ? std::optional(numbers[1]) : std::nullopt};
}

QString tomlOf(const World& world, Vec3 point, float heading)
{
    const bool onGround = std::abs(point.y - world.onGround(flat(point)).y) < 0.1F;
    // Adding zero turns -0 into 0.
    const Vec3 at = glm::round(point * 10.0F) / 10.0F + 0.0F;
    return stringOf(formatted("at = [{:g}, {}{:g}]\nturn = {}\n", at.x,
                              onGround ? "" : formatted("{:g}, ", at.y), at.z,
                              std::lround(glm::degrees(turnBetween(0, heading)))));
}

} // namespace sf
