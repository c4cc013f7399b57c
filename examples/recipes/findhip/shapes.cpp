extern "C" unsigned table_size(unsigned rows, unsigned columns) { return rows * columns; }
