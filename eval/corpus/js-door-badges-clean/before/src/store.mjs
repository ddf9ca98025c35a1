const rows = new Map();

export const store = {
  async get(name) {
    return rows.get(name);
  },
  async put(name, value) {
    rows.set(name, value);
  },
};
