import { expect } from 'chai';
import { slug } from '../lib/duration.js';

describe('slug', () => {
  it('keeps a plain word', () => {
    expect(slug('news')).to.equal('news');
  });
});
