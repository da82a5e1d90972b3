export function doubler(done) {
  return (read) =>
    read((error, value) => {
      if (error) return done(error) // no semicolon
      else done(null, value * 2)
    })
}
