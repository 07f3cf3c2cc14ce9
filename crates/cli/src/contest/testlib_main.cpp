// Called as testlib's checkers are: INPUT OUTPUT ANSWER. Hydro reads the verdict from the first words of the message.

#include <fstream>
#include <iostream>

int main(int count, char** arguments) {
    if (count < 4) return 3;
    std::ifstream output(arguments[2], std::ios::binary);
    if (!are_jury_files_right(arguments[1], arguments[3])) {
        std::cerr << "FAIL the jury's files are missing or wrong\n";
        return 3;
    }
    const std::string fault = fault_in(output, arguments[1], arguments[3]);
    std::cerr << (fault.empty() ? "ok right" : "wrong answer " + fault) << '\n';
    return fault.empty() ? 0 : 1;
}
