#include "commands/Commands.h"

int main(int count, char** arguments)
{
    return sf::runProgram(count, arguments);
}
