export function requireRole(role) {
  return (req, res, next) => (req.user.roles.includes(role) ? next() : res.sendStatus(403));
}
