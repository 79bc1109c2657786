-- NumPy arrays by name, in its own file format.
CREATE TABLE matrices (name VARCHAR, npy BLOB)
